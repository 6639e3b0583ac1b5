import numpy as np


def count_alarms(readings, limits, hours):
    pass


readings = np.array([[6, -18], [np.nan, -12], [7, -19], [4, -11]])
print(count_alarms(readings, np.array([5, -15]), 2))
