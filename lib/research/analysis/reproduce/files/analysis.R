# Reproduces the report's comparisons, and then fits a mixed model to each outcome.
# Usage: Rscript analysis.R [primary|secondary|exploratory]
# Needs: install.packages(c("clubSandwich", "survival", "lme4"))
suppressPackageStartupMessages({
  library(clubSandwich)
  library(survival)
  library(lme4)
})
options(width = 160)

FIGURES <- c("estimate", "se", "df", "p", "p_holm", "lower", "upper", "d")

read_table <- function(name, numbers) {
  script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
  # Rscript writes a space in its path as ~+~. With no script, the tables are in the working directory.
  folder <- if (length(script) == 1) dirname(gsub("~+~", " ", script, fixed = TRUE)) else "."
  table <- read.csv(file.path(folder, name), colClasses = "character", na.strings = character(), encoding = "UTF-8")
  table[numbers] <- lapply(table[numbers], as.numeric)
  table
}

# Censored times become pseudo-values, whose mean is the restricted mean time of their level's Kaplan-Meier curve.
pseudo_values <- function(seconds, passed, horizon) {
  if (!any(passed & seconds < horizon)) return(rep(horizon, length(seconds)))
  times <- data.frame(seconds, passed)
  # pseudo() looks the data up again, so the call has to hold the data itself.
  curve <- do.call(survfit, list(Surv(seconds, passed) ~ 1, data = times, timefix = FALSE))
  as.vector(pseudo(curve, times = min(horizon, max(seconds)), type = "rmst"))
}

# One outcome's rows, ready for a model.
model_data <- function(observations, comparison) {
  rows <- observations[observations$outcome == comparison$outcome, ]
  rows$level <- relevel(factor(rows$level), ref = comparison$against)
  if (!is.na(comparison$horizon)) {
    for (own in split(seq_len(nrow(rows)), rows$level)) {
      rows$value[own] <- pseudo_values(rows$value[own], rows$ending[own] == "passed", comparison$horizon)
    }
  }
  rows$pretest[is.na(rows$pretest)] <- mean(rows$pretest[!duplicated(rows$participant_id)], na.rm = TRUE)
  rows
}

terms_of <- function(comparison) {
  c("level", intersect(c("period", "task", "pretest"), strsplit(comparison$adjusted_for, " ")[[1]]))
}

# Least squares, with CR2 standard errors clustered by participant and Satterthwaite's degrees of freedom.
compare <- function(rows, comparison) {
  design <- model.matrix(reformulate(terms_of(comparison)), rows)
  value <- rows$value
  if (comparison$design == "within") {
    # The same as an intercept for each participant, and much faster.
    centred <- function(column) column - ave(column, rows$participant_id)
    design <- apply(design, 2, centred)
    value <- centred(value)
  }
  independent <- qr(design)
  design <- design[, independent$pivot[seq_len(independent$rank)], drop = FALSE]
  term <- match(paste0("level", comparison$level), colnames(design))
  fit <- lm(value ~ 0 + design)
  test <- coef_test(fit, vcov = "CR2", cluster = rows$participant_id, test = "Satterthwaite")[term, ]
  half <- qt(0.975, test$df_Satt) * test$SE

  people <- aggregate(value ~ participant_id + level, rows[rows$level %in% c(comparison$level, comparison$against), ], mean)
  spread <- sqrt(sum((people$value - ave(people$value, people$level))^2) / (nrow(people) - 2))
  data.frame(
    comparison[c("outcome", "level", "against", "n")],
    estimate = test$beta, se = test$SE, df = test$df_Satt, p = test$p_Satt, p_holm = NA_real_,
    lower = test$beta - half, upper = test$beta + half, d = test$beta / spread
  )
}

mixed_model <- function(rows, comparison) {
  if (!anyDuplicated(rows$participant_id)) {
    return(cat("Each participant has one value, so a mixed model would be the linear model above.\n"))
  }
  formula <- reformulate(c(terms_of(comparison), "(1 | participant_id)"), "value")
  print(summary(lmer(formula, rows)), correlation = FALSE)
}

family <- match.arg(c(commandArgs(trailingOnly = TRUE), "primary")[1], c("primary", "secondary", "exploratory"))
observations <- read_table("observations.csv", c("value", "pretest"))
reported <- read_table("comparisons.csv", c("horizon", "n", FIGURES))
reported <- reported[reported$family == family, ]

for (row in which(is.na(reported$p))) {
  why <- if (reported$confounded[row] == "") "too little data" else paste("confounded with", reported$confounded[row])
  cat(sprintf("%s, %s against %s: %s.\n", reported$outcome[row], reported$level[row], reported$against[row], why))
}
reported <- reported[!is.na(reported$p), ]

if (nrow(reported) == 0) {
  cat("No", family, "comparison can be tested.\n")
} else {
  comparisons <- split(reported, seq_len(nrow(reported)))
  results <- do.call(rbind, lapply(comparisons, function(own) compare(model_data(observations, own), own)))
  if (family != "exploratory") results$p_holm <- p.adjust(results$p, "holm")
  cat("The", family, "comparisons\n\n")
  print(results, digits = 4, row.names = FALSE)

  stated <- as.matrix(reported[FIGURES])
  gap <- max(abs(as.matrix(results[FIGURES]) - stated)[!is.na(stated)])
  cat(sprintf("\nThe largest difference from the report is %.1e.\n", gap))
  if (!isTRUE(gap <= 1e-6)) stop("These figures are not the report's.")

  for (own in comparisons[!duplicated(reported$outcome)]) {
    cat("\nMixed model of", own$outcome, "with a random intercept for each participant\n\n")
    # A small study may not support one outcome's model, which is no reason to skip the others.
    tryCatch(mixed_model(model_data(observations, own), own), error = function(error) {
      cat("It cannot be fitted:", conditionMessage(error), "\n")
    })
  }
}
