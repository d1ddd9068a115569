# %% [markdown]
# # Repeated measures
#
# Does a drug clear the bacteria behind children's ear infections? In a trial in northern Australia, Amanda Leach gave
# 50 children either the drug or a placebo, at random. They were tested at the start, and again after 2, 4, 6 and 11
# weeks. We study those four later tests.
#
# You need [clustered data](../06-extensions/03-clustered-data.ipynb) and
# [random intercepts](02-random-intercepts.ipynb).

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy import stats
from scipy.special import expit, logit

import labkit as lk

lk.plot.use_style()


def zero_one(labels, no, yes):
    if strays := set(labels.dropna()) - {no, yes}:
        raise ValueError(f"{labels.name} has other labels too: {strays}.")
    return labels.map({no: 0, yes: 1}).astype(float)  # `== yes` would turn a gap into a no.


# %%
bacteria = lk.load("bacteria")
visits = bacteria.assign(infected=zero_one(bacteria["y"], "n", "y"), drug=zero_one(bacteria["ap"], "p", "a"))
visits = visits.loc[visits["week"] > 0, ["ID", "drug", "week", "infected"]]
visits.pivot_table("infected", index="drug", columns="week").rename(index=int).round(2)

# %% [markdown]
# Those are the shares infected, on the placebo (0) and on the drug (1). The children on the drug did better at every
# visit.
#
# ## Count every test as a new child

# %%
plain = lk.glm("infected ~ drug + week", visits)
print(f"{len(visits)} tests of {visits['ID'].nunique()} children")
lk.tidy(plain).loc[["drug"]]

# %% [markdown]
# The drug seems to work (p = 0.013). But the model takes 170 tests for 170 independent children. A child who is
# infected at one visit is likely to be infected at the next, so her second test is partly old news. There are two
# good ways to allow for that, and they answer different questions.
#
# ## A model of each child
#
# The first gives each child a random intercept: her own lasting proneness to infection.

# %%
mixed = lk.glm("infected ~ drug + week + (1 | ID)", visits)
print(f"SD of the children's shifts: {mixed.group_sd:.2f}")
lk.tidy(mixed).loc[["drug"]]

# %% [markdown]
# Children differ a great deal, and the evidence for the drug is weaker than it looked (p = 0.060). That much we
# expected. But the estimate has also moved *further from zero*, from −1.02 to −1.26. To see why, try an invented case.
#
# **Predict.** Half of all children are prone to infection, with odds of 9 to 1. The rest have odds of 1 to 1. A drug
# divides *every* child's odds by 9. Treat everyone. By how much are the odds of infection in the whole population
# divided?
#
# <details><summary>By exactly 9</summary>
#
# **No.** It is true of each child, so it feels as if it must be true of all. But a population averages probabilities,
# and odds do not survive averaging.
#
# </details>
#
# <details><summary>By less than 9</summary>
#
# **Yes.** The risks go from 9/10 and 1/2 to 1/2 and 1/10. Average each pair, and work out the odds.
#
# </details>
#
# <details><summary>By more than 9</summary>
#
# **No.** Mixing unlike children blurs an effect on the odds. It never sharpens it.
#
# </details>

# %%
untreated, treated = np.mean([9 / 10, 1 / 2]), np.mean([1 / 2, 1 / 10])
print(
    f"risk {untreated:.1f} falls to {treated:.1f}; odds divided by {np.exp(logit(untreated) - logit(treated)):.1f}"
)

# %% [markdown]
# Each child's odds are divided by 9, and the population's by only 5.4. Nothing is confounded, and neither number is
# wrong. This is [non-collapsibility](../../book/glossary.md#non-collapsibility), and here is its picture.

# %% tags=["hide-input"]
# Draw invented children's curves, and their average.
fig, ax = plt.subplots(figsize=(5, 3.8), layout="constrained")
x = np.linspace(-6, 6, 200)
curves = expit(x[:, None] + 2.2 * stats.norm.ppf(np.linspace(0.04, 0.96, 13)))
children = ax.plot(x, curves, color="C0", linewidth=0.9, alpha=0.6)
average = ax.plot(x, curves.mean(axis=1), color="C1", linewidth=3.5)
ax.legend([children[0], average[0]], ["One child each", "Their average"], fontsize=11, loc="lower right")
ax.set(xlabel="A predictor", ylabel="Chance of infection", xticks=[])
lk.plot.describe(ax, "Thirteen equally steep S-curves lie side by side. Their average is a flatter S-curve.")

# %% [markdown]
# Every child's curve is equally steep, but their average is flatter. A random intercept model gives the slope of the
# thin curves, called the **subject-specific** effect. The slope of the thick one is the **population-averaged**
# effect. The more the children differ, the further apart the two are.
#
# ## A model of the population
#
# The second way models the thick curve directly. You know one version: an ordinary fit with `cluster="ID"`.
# **Generalised estimating equations** (GEE) go a step further. They estimate how alike a child's visits are, and use
# that to weight the rows, so that four visits by one child count for less than single visits by four.
#
# "Exchangeable" says that any two visits by a child are equally correlated. It is only a working guess: the standard
# errors are [cluster-robust](../../book/glossary.md#cluster-robust-standard-error), and hold even if it is wrong.


# %%
def fit_gee(formula, data, person):
    data = data.copy()  # statsmodels misreads the types that convert_dtypes gives, so make plain ones.
    for name in data.select_dtypes(["string", "boolean", "number"]):
        data[name] = [np.nan if pd.isna(value) else value for value in data[name]]
    response = formula.split("~")[0].strip()
    if not data[response].dropna().isin([0, 1]).all():  # Given labels, statsmodels may model the wrong one.
        raise ValueError(f"Code {response} as 0 and 1.")
    model = smf.gee(
        formula,
        groups=person,
        data=data.astype({response: float}),  # Given True and False, it would model False.
        family=sm.families.Binomial(),  # The default is a straight line.
        cov_struct=sm.cov_struct.Exchangeable(),  # The default is no correlation.
    )
    if np.linalg.matrix_rank(model.exog) < model.exog.shape[1]:
        raise ValueError("A predictor has a level with no rows, or repeats what the others say.")
    return model.fit(ddof_scale=0)  # This estimates the correlation as R does.


gee = fit_gee("infected ~ drug + week", visits, "ID")
print(f"correlation between two visits by one child: {gee.cov_struct.dep_params:.2f}")

# %%
fits = {"independent rows": plain, "clustered": plain.update(cluster="ID"), "random intercept": mixed}
table = pd.DataFrame(
    {name: lk.tidy(fit).loc["drug", ["estimate", "std_error", "p_value"]] for name, fit in fits.items()}
)
table["GEE"] = gee.params["drug"], gee.bse["drug"], gee.pvalues["drug"]
table.T.round(3)

# %% [markdown]
# The last three rows allow for the children, and they tell one story: the drug may well help, but 50 children leave
# it in doubt. The random intercept's estimate is the largest, and so is its standard error. It is no stronger as
# evidence.
#
# **Your turn.** A parent asks: "What would the drug do to *my* child's odds of infection?" Store in `for_a_child` the
# odds ratio that answers her. A health minister asks: "What would it do to the odds across all such children?" Store
# GEE's answer in `for_everyone`.

# %%
### BEGIN SOLUTION
for_a_child = np.exp(mixed.coef["drug"])
for_everyone = np.exp(gee.params["drug"])
print(f"{for_a_child:.2f} and {for_everyone:.2f}")
### END SOLUTION

# %%
naive = np.exp(plain.coef["drug"])
lk.key(
    "for_a_child",
    for_a_child,
    kind="odds ratio",
    mistakes={
        "That compares two populations. Which model holds the child fixed?": for_everyone,
        "That model has no term for the child.": naive,
    },
)
lk.key(
    "for_everyone",
    for_everyone,
    kind="odds ratio",
    mistakes={
        "That holds the child fixed. The minister wants the average over children.": for_a_child,
        "That is the right kind of ratio, but from the ordinary fit. Use `gee.params`.": naive,
    },
)

# %% [markdown]
# <details><summary>Hint</summary>
#
# Thin curves for the parent, and the thick one for the minister.
#
# </details>
#
# <details><summary>Answer</summary>
#
# ```python
# for_a_child = np.exp(mixed.coef["drug"])
# for_everyone = np.exp(gee.params["drug"])
# ```
#
# They are 0.28 and 0.39. No child here took both treatments, so the parent's answer rests on the model: it compares
# two children who are equally prone.
#
# </details>

# %% [markdown]
# ## From one to the other
#
# > **A common slip.** You put a mixed model's coefficients through `expit`, and report the result as the rate in the
# > population. That is the risk of a *typical* child, whose shift is zero. For the rate, average the risks over the
# > shifts.
#
# Here are both, at week 6 on the drug. `stats.norm.ppf` gives us a thousand shifts, spread as the normal curve says.
# (`mixed.predict` does this averaging for you.)

# %%
shifts = mixed.group_sd * stats.norm.ppf(np.linspace(0.0005, 0.9995, 1000))  # a thousand children
log_odds = mixed.coef["Intercept"] + mixed.coef["drug"] + 6 * mixed.coef["week"]
from_gee = gee.predict(pd.DataFrame({"drug": [1], "week": [6]})).iloc[0]
typical, average = expit(log_odds), expit(log_odds + shifts).mean()
print(f"typical child {typical:.2f}; average {average:.2f}; GEE {from_gee:.2f}")

# %% [markdown]
# The typical child's risk is 0.77, but the average is 0.71, just what GEE says. The two models agree once they are
# asked the same question.
#
# They do differ over missed visits, and 30 were missed here. GEE assumes that missing a visit has nothing to do with
# infection, given the predictors. The mixed model, if it is right, also copes when missing depends on a child's
# *earlier* results. Neither copes if children stay away because they are ill that day.
#
# ## What to remember
#
# - Repeated rows from one person are not independent. For a treatment given to whole people, ignoring that overstates
#   the evidence.
# - A random intercept gives the effect for a person. GEE and `cluster=` give the effect for the population, which is
#   nearer to an odds ratio of 1.
# - Choose by the question, and say which you report. GEE's standard errors need many people, say 40 or more.
#
# <details><summary>The same in R</summary>
#
# `geeglm` needs each child's rows to be next to each other, and gives a wrong answer without complaint if they are
# not.
#
# ```r
# summary(lme4::glmer(infected ~ drug + week + (1 | ID), visits, binomial, nAGQ = 25))
#
# visits <- visits[order(visits$ID), ]
# summary(geepack::geeglm(infected ~ drug + week, binomial, visits, id = ID, corstr = "exchangeable"))
# ```
#
# </details>
#
# The exercise on [wheezing](exercises/02-wheeze.ipynb) has ten times as many children. Next:
# [Matched sets](04-matched-sets.ipynb).

# %%
lk.published("bacteria-independent", plain)
lk.published("bacteria-clustered", fits["clustered"])
lk.published("bacteria-random-intercept", mixed, risk={"typical": typical, "average": average})
lk.published(
    "bacteria-gee",
    estimate=gee.params,
    std_error=gee.bse,
    p_value=gee.pvalues,
    correlation=gee.cov_struct.dep_params,
    risk=from_gee,
)
