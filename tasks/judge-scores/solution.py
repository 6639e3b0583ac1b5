import numpy as np


def fair_scores(marks):
    kept = marks[:, (~np.isnan(marks)).sum(axis=0) >= 2]
    adjusted = kept - np.nanmean(kept, axis=0)
    counts = (~np.isnan(adjusted)).sum(axis=1)
    return np.nansum(adjusted, axis=1) / np.maximum(counts, 1)
