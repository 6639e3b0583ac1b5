import numpy as np


def fair_scores(marks):
    pass


print(fair_scores(np.array([[9, 4, np.nan], [7, np.nan, 10], [np.nan, 8, np.nan]])))
