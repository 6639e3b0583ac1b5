import numpy as np


def count_alarms(readings, limits, hours):
    warm = np.zeros(len(limits), dtype=bool)
    streak = np.zeros(len(limits), dtype=int)
    alarms = np.zeros(len(limits), dtype=int)
    for row in readings:
        warm = np.where(np.isnan(row), warm, row > limits)
        streak = np.where(warm, streak + 1, 0)
        alarms += streak == hours
    return alarms
