"""Reproduces the report's comparisons, and then fits a mixed model to each outcome.

Usage: python3 analysis.py [primary|secondary|exploratory]
Needs: pip install pandas scipy statsmodels
"""

import argparse
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.regression.mixed_linear_model import MixedLM
from statsmodels.stats.multitest import multipletests

FIGURES = ["estimate", "se", "df", "p", "p_holm", "lower", "upper", "d"]


def read_table(name, numbers):
    table = pd.read_csv(Path(__file__).parent / name, dtype=str, keep_default_na=False)
    for column in numbers:
        table[column] = [float(cell or "nan") for cell in table[column]]
    return table


def pseudo_values(seconds, passed, horizon):
    """Values whose mean is the Kaplan-Meier restricted mean time, by the infinitesimal jackknife."""
    times = np.unique(seconds[passed & (seconds < horizon)])
    if len(times) == 0:
        return np.full(len(seconds), horizon)
    at_risk = seconds[:, None] >= times
    events = (seconds[:, None] == times) & passed[:, None]
    hazard = events.sum(0) / at_risk.sum(0)
    areas = np.cumprod(1 - hazard) * np.diff(times, append=horizon)
    area_after = areas[::-1].cumsum()[::-1]
    survivors = np.maximum(at_risk.sum(0) - events.sum(0), 1)
    influence = (at_risk * hazard - events) @ (area_after / survivors)
    return times[0] + areas.sum() + len(seconds) * influence


def model_data(observations, comparison):
    """One outcome's rows, ready for a model."""
    rows = observations[observations.outcome == comparison.outcome].reset_index(drop=True)
    if not np.isnan(comparison.horizon):
        for _, own in rows.groupby("level"):
            passed = (own.ending == "passed").to_numpy()
            rows.loc[own.index, "value"] = pseudo_values(own.value.to_numpy(), passed, comparison.horizon)
    rows["pretest"] = rows.pretest.fillna(rows.drop_duplicates("participant_id").pretest.mean())
    return rows


def design_of(rows, comparison, within):
    """The model's columns, without any that the earlier ones already determine."""
    terms = comparison.adjusted_for.split()
    parts = [
        pd.Series(1.0, rows.index, name="intercept"),
        pd.get_dummies(rows.level).drop(columns=comparison.against).add_prefix("level "),
        *(pd.get_dummies(rows[term], term, " ", drop_first=True) for term in terms if term != "pretest"),
        *([rows.pretest] if "pretest" in terms else []),
    ]
    design = pd.concat(parts, axis=1).astype(float)
    if within:
        # The same as an intercept for each participant, and much faster.
        design -= design.groupby(rows.participant_id).transform("mean")
    kept = []
    for column in design:
        if np.linalg.matrix_rank(design[[*kept, column]].to_numpy(), tol=1e-8) > len(kept):
            kept.append(column)
    return design[kept]


def cr2_test(design, values, clusters, term):
    """Least squares, with the CR2 standard error and Satterthwaite's df (Pustejovsky and Tipton, 2018)."""
    bread = np.linalg.inv(design.T @ design)
    estimates = bread @ design.T @ values
    residuals = values - design @ estimates
    variance, lengths, loadings = 0, [], []
    for places in clusters:
        own = design[places]
        roots, vectors = np.linalg.eigh(np.eye(len(places)) - own @ bread @ own.T)
        vectors, roots = vectors[:, roots > 1e-9], roots[roots > 1e-9]
        weights = (vectors / np.sqrt(roots)) @ vectors.T @ own @ bread[term]
        variance += (weights @ residuals[places]) ** 2
        lengths.append(weights @ weights)
        loadings.append(weights @ own)
    products = np.diag(lengths) - np.array(loadings) @ bread @ np.array(loadings).T
    return estimates[term], np.sqrt(variance), np.trace(products) ** 2 / (products**2).sum()


def compare(rows, comparison):
    within = comparison.design == "within"
    design = design_of(rows, comparison, within)
    people = rows.groupby("participant_id")
    values = rows.value - people.value.transform("mean") if within else rows.value
    term = design.columns.get_loc(f"level {comparison.level}")
    estimate, se, df = cr2_test(design.to_numpy(), values.to_numpy(), people.indices.values(), term)
    half = stats.t.ppf(0.975, df) * se

    pair = rows[rows.level.isin([comparison.level, comparison.against])]
    means = pair.groupby(["level", "participant_id"]).value.mean()
    spread = np.sqrt(((means - means.groupby("level").transform("mean")) ** 2).sum() / (len(means) - 2))
    return {
        **{name: getattr(comparison, name) for name in ["outcome", "level", "against", "n"]},
        "estimate": estimate,
        "se": se,
        "df": df,
        "p": 2 * stats.t.sf(abs(estimate / se), df),
        "p_holm": np.nan,
        "lower": estimate - half,
        "upper": estimate + half,
        "d": estimate / spread if spread > 0 else np.nan,
    }


def mixed_model(rows, comparison):
    if rows.participant_id.is_unique:
        return "Each participant has one value, so a mixed model would be the linear model above."
    design = design_of(rows, comparison, within=False)
    try:
        # The default, which follows the gradient, often fails where the participants' variance is near zero.
        return MixedLM(rows.value, design, groups=rows.participant_id).fit(method="powell").summary()
    except (np.linalg.LinAlgError, ValueError) as error:
        # A small study may not support one outcome's model, which is no reason to skip the others.
        return f"It cannot be fitted: {error}"


def main():
    parser = argparse.ArgumentParser(description="Reproduces the report's comparisons.")
    families = ["primary", "secondary", "exploratory"]
    parser.add_argument("family", nargs="?", default="primary", choices=families)
    family = parser.parse_args().family
    observations = read_table("observations.csv", ["value", "pretest"])
    reported = read_table("comparisons.csv", ["horizon", *FIGURES])
    reported = reported[reported.family == family]

    for row in reported[reported.p.isna()].itertuples():
        why = f"confounded with {row.confounded}" if row.confounded else "too little data"
        print(f"{row.outcome}, {row.level} against {row.against}: {why}.")
    reported = reported[reported.p.notna()]
    if reported.empty:
        print(f"No {family} comparison can be tested.")
        return

    results = pd.DataFrame(compare(model_data(observations, row), row) for row in reported.itertuples())
    if family != "exploratory":
        results["p_holm"] = multipletests(results.p, method="holm")[1]
    print(f"The {family} comparisons\n")
    print(results.to_string(index=False, float_format="{:.4g}".format))

    stated = reported[FIGURES].to_numpy()
    gap = np.abs(results[FIGURES].to_numpy() - stated)[~np.isnan(stated)].max()
    print(f"\nThe largest difference from the report is {gap:.1e}.")
    if not gap <= 1e-6:
        sys.exit("These figures are not the report's.")

    for row in reported.drop_duplicates("outcome").itertuples():
        print(f"\nMixed model of {row.outcome} with a random intercept for each participant\n")
        print(mixed_model(model_data(observations, row), row))


if __name__ == "__main__":
    main()
