# %% [markdown]
# # Clustered data
#
# The cattle study of Lesnoff and colleagues (2004) has 56 rows, but only 15 herds. If a herd that does badly in one
# period tends to do badly in the next, we have less evidence than the rows suggest. How much less? Pupils in schools
# and repeated visits by one patient raise the same question.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from scipy.special import expit

import labkit as lk

lk.plot.use_style()
cbpp = lk.load("cbpp")
fit = lk.glm("incidence ~ period", cbpp, trials="size")

# %% [markdown]
# ## Rows that belong together
#
# Start with an extreme case. By mistake, you paste four copies of the table into one, and fit the same model.
#
# **Predict.** You have learnt nothing new about cattle. What happens to the standard errors?
#
# <details><summary>They halve</summary>
#
# **Yes.** The model takes every row for new evidence. Four times the evidence divides a standard error by
# $\sqrt{4} = 2$.
#
# </details>
#
# <details><summary>They stay the same</summary>
#
# **No.** They *should*, since you know no more than before. But nothing tells the model that the rows are copies.
#
# </details>
#
# <details><summary>They fall to a quarter</summary>
#
# **No.** The variances do. A standard error is the square root of a variance.
#
# </details>

# %%
copies = pd.concat([cbpp] * 4, ignore_index=True)
pasted = fit.update(data=copies)
pd.DataFrame({"once": lk.tidy(fit)["std_error"], "four times": lk.tidy(pasted)["std_error"]}).round(3)

# %% [markdown]
# The standard errors have halved, as if we had studied four times as many cattle.
#
# Every model so far has assumed that rows are **independent**: once we know the predictors, one row's outcome tells
# us nothing about another's. A **cluster** is a set of rows for which that is in doubt, because they *share*
# something that the model leaves out. A herd keeps its pasture and its keeper from one period to the next, so its
# rows may be partly copies of each other.

# %% tags=["hide-input"]
# Draw two invented studies
draws = np.random.default_rng(4)
fig, axes = plt.subplots(2, figsize=(4.8, 4.6), sharex=True, sharey=True, layout="constrained")
invented = {
    "Independent: 24 pieces of evidence": draws.normal(size=(6, 4)),
    "Clustered: nearer to 6": np.array([[1.2], [-0.9], [0.3], [-1.6], [1.5], [-0.4]])
    + draws.normal(0, 0.2, (6, 4)),
}
for ax, (name, misses) in zip(axes, invented.items(), strict=True):
    for number, four in enumerate(misses, start=1):
        ax.plot(number + np.linspace(-0.25, 0.25, 4), four, "o-", color="C0", linewidth=0.8)
    ax.axhline(0, color="grey")
    ax.set(title=name, ylabel="Residual")
ax.set_xlabel("Herd (four visits to each)")
lk.plot.describe(fig, "Above, a herd's four residuals are unrelated. Below, they are nearly equal.")

# %% [markdown]
# Real residuals are seldom as clear as these invented ones. You learn that data are clustered mainly by asking how
# they were collected.
#
# ## A charm against disease
#
# To see what clustering does, simulate studies in which we know the truth. Each herd gets its own shift in log odds,
# which lasts through all its periods. We choose the shifts to give about the scatter of the real counts. Then seven
# herds, picked at random, are awarded a lucky charm that does nothing.

# %%
rng = np.random.default_rng(1)
herd = cbpp["herd"].cat.codes  # each row's herd, as a number from 0 to 14
log_odds = fit.predict(scale="link")  # each row's fitted log odds


def charm_study():
    shift = rng.normal(0, 1, size=15)  # each herd's luck
    charm = rng.permutation([1] * 7 + [0] * 8)  # seven charms, shuffled among the herds
    risk = expit(log_odds + shift[herd])  # a row gets its herd's shift, and nothing from the charm
    cases = rng.binomial(cbpp["size"], risk)
    return cbpp.assign(incidence=cases, charm=charm[herd])


# %% [markdown]
# We run 400 such studies, and test the charm in each. A p-value below 0.05 is a false alarm, and a valid test raises
# one in 5% of studies. <!-- constant: 0.05, 5% -->

# %%
studies = [charm_study() for _ in range(400)]


def false_alarms(family="binomial", cluster=None):
    alarms = 0
    for data in studies:
        charmed = lk.glm("incidence ~ period + charm", data, trials="size", family=family, cluster=cluster)
        alarms += lk.tidy(charmed).loc["charm", "p_value"] < 0.05
    print(f"{alarms / len(studies):.0%} false alarms")


false_alarms("binomial")

# %% [markdown]
# The binomial model finds that charms matter nearly half the time. A few lucky herds happen to get the charm, and it
# mistakes their luck for the verdict of hundreds of animals.
#
# **Predict.** Will the quasi-binomial model of the last lesson bring that down to one in twenty?
#
# <details><summary>It will, since it allows for extra scatter</summary>
#
# **No.** It allows for extra scatter in each row, which helps. But it still takes each row for a separate piece of
# evidence.
#
# </details>
#
# <details><summary>It will help, but not nearly enough</summary>
#
# **Yes.** It stops counting animals as independent, and counts rows instead. But the charm was given to herds, and
# there are only 15 of those.
#
# </details>
#
# <details><summary>It will make no difference at all</summary>
#
# **No.** The shifts do overdisperse the rows, so it does widen the intervals.
#
# </details>

# %%
false_alarms("quasibinomial")

# %% [markdown]
# More than one study in four still finds that charms matter. We need a method that knows about the herds.
#
# ## Let the herds be the sample
#
# If herds are the independent units, then the question is how much our estimate depends on *which herds* we happened
# to get. Go back to the real counts, leave out each herd in turn, and watch the coefficient of the second period.

# %%
estimates = []
for name in cbpp["herd"].unique():
    others = fit.update(data=cbpp[cbpp["herd"] != name])
    estimates.append(others.coef["period[T.2]"])
np.round(estimates, 2)

# %% [markdown]
# If the herds all told the same story, these would hardly differ. The more they differ, the less we should trust the
# estimate. But any two of these fits share nearly all their herds, so they differ much less than two new studies
# would. To get a standard error, we scale their standard deviation up, by the square root of one less than the number
# of herds. This method is called the *jackknife*.
#
# <details><summary>Optional: why the square root of 14?</summary>
#
# It is the factor that gives the right answer for a plain mean. Take 15 numbers, and leave one out. The mean moves by
# a 14th of that number's distance from it. So the 15 leave-one-out means have a 14th of the numbers' spread, and we
# multiply by 14 to get that spread back.
#
# The standard error of a mean is the numbers' spread divided by a square root. With the spread as `np.std` measures
# it, that is $\sqrt{14}$. Multiplying by 14 and dividing by $\sqrt{14}$ leaves $\sqrt{14}$. These two lines agree:
#
# ```python
# numbers = pd.Series(rng.normal(size=15))
# means = [numbers.drop(row).mean() for row in numbers.index]
# print(np.std(means) * np.sqrt(14))
# print(numbers.sem())  # the usual standard error of a mean
# ```
#
# </details>

# %%
print(f"standard error {np.std(estimates) * np.sqrt(15 - 1):.3f}")

# %% [markdown]
# The binomial model claimed 0.291. Our new figure assumes nothing about what goes on *within* a herd, since each herd
# was kept or dropped whole.
#
# A **cluster-robust standard error** uses the same idea, with a formula in place of the refits. To get it, name the
# column that identifies the clusters.

# %%
clustered = lk.glm("incidence ~ period", cbpp, trials="size", cluster="herd")
lk.tidy(clustered)

# %% [markdown]
# The estimates are those of the plain fit, and the standard error for the second period is close to our jackknife's.
# The tests use $t$, with degrees of freedom that depend on how many herds inform each coefficient, and not on how
# many animals there are. Does this cure the false alarms?

# %%
false_alarms(cluster="herd")

# %% [markdown]
# That is as close to one in twenty as 400 studies can tell.
#
# **Your turn.** Go back to the table that was pasted four times, `copies`, whose plain fit is `pasted`. Fit it with
# herds as clusters. How many times as large does the standard error of `period[T.2]` become? Store that in
# `times_larger`. Has pasting fooled this method too?

# %%
plain_se = lk.tidy(pasted).loc["period[T.2]", "std_error"]
### BEGIN SOLUTION
pasted_clusters = lk.glm("incidence ~ period", copies, trials="size", cluster="herd")
times_larger = lk.tidy(pasted_clusters).loc["period[T.2]", "std_error"] / plain_se
### END SOLUTION

# %%
one_copy_se = lk.tidy(fit).loc["period[T.2]", "std_error"]
lk.key(
    "times_larger",
    times_larger,
    mistakes={
        "That treats the rows as independent. Add cluster=.": 1,
        "That is the clustered standard error. Now divide it by the plain one.": times_larger * plain_se,
        "That is the plain fit to one copy. Use copies, with cluster=.": one_copy_se / plain_se,
        "Put the clustered standard error on top.": 1 / times_larger,
    },
)

# %% [markdown]
# <details><summary>Hint</summary>
#
# Copy the line that made `clustered`, and change the table. Then read `lk.tidy`, and divide by `plain_se`.
#
# </details>
#
# <details><summary>Answer</summary>
#
# ```python
# plain_se = lk.tidy(pasted).loc["period[T.2]", "std_error"]
# pasted_clusters = lk.glm("incidence ~ period", copies, trials="size", cluster="herd")
# times_larger = lk.tidy(pasted_clusters).loc["period[T.2]", "std_error"] / plain_se
# ```
#
# It becomes 3.17 times as large, which brings it to 0.462: just what it was for one copy. There are still 15 herds,
# and they disagree exactly as much as before.
#
# </details>
#
# <details><summary>Optional: the formula, and why it is called a sandwich</summary>
#
# Multiply each row's miss, $y_i - m_i \hat p_i$, by its predictors (with a 1 for the intercept), and add these up
# within each cluster. Misses that share a sign pile up in the total, and unrelated ones partly cancel. Put the totals
# in a matrix $U$, with one row for each cluster. With $V$ for the usual covariance matrix, a row of $UV$ is roughly
# how far that cluster moves the coefficients, and the sum of the squared moves is
#
# $$V \, U^\top U \, V.$$
#
# This is the **sandwich**, with $V$ as the bread. It tends to be too small when clusters are few, because the fit has
# already moved towards each one. So labkit first enlarges each cluster's misses to allow for its leverage (the
# correction called CR2), and gives each coefficient its own degrees of freedom, by Satterthwaite's approximation.
# `correction="HC0"` gives the plainer form.
#
# </details>
#
# ## Back to the cattle
#
# Here are our three sets of standard errors for the real counts.

# %%
errors = pd.DataFrame()
errors["binomial"] = lk.tidy(fit)["std_error"]
errors["quasi"] = lk.tidy(fit.update(family="quasibinomial"))["std_error"]
errors["clustered"] = lk.tidy(clustered)["std_error"]
errors.round(2)

# %% [markdown]
# For comparing periods, clustering costs little beyond what overdispersion did, and for the fourth period it costs
# less. Why was it so much worse for the charm? The charm compares *whole herds*, so a herd's lasting luck is mixed up
# with it. Periods are compared *within* herds, where that luck largely cancels, as in a paired $t$ test.
#
# Do not make much of the fourth period. A robust standard error is itself estimated from just 15 herds, so it can
# come out too small or too large by luck. The fewer the clusters, the rougher the method.

# %%
lk.odds_ratios(clustered).drop("Intercept")

# %% [markdown]
# All three intervals still lie below 1, so our conclusion stands: new cases became rarer after the first period. It
# does assume that different herds are independent, which would fail if they mingled at a watering place.
#
# A drop in deviance needs independent rows. So to test several coefficients of a clustered fit together, `lk.drop1`
# and `lk.anova` use a [Wald test](../../book/glossary.md#wald-test-and-interval), built from the robust standard
# errors.
#
# ## What is the cluster?
#
# **Your turn.** Three schools try a new way of teaching, and three others carry on as before. Each school has 20
# classes of 25 pupils, and each pupil passes or fails. To judge the teaching, how many independent units are there?
# Store the number in `units`.

# %%
### BEGIN SOLUTION
units = 3 + 3
### END SOLUTION

# %%
lk.key(
    "units",
    units,
    mistakes={
        "Pupils in one school share teachers, a building and a neighbourhood.": 6 * 20 * 25,
        "Classes are clusters, but they sit inside larger ones. To what was the teaching given?": 6 * 20,
        "Count those that carried on as before, too.": 3,
        "That is the number of ways of teaching. How many separate tries did they get between them?": 2,
    },
)

# %% [markdown]
# <details><summary>Hint</summary>
#
# Look for the largest groups that share something, and for the level at which the treatment was handed out.
#
# </details>
#
# <details><summary>Answer</summary>
#
# ```python
# units = 3 + 3
# ```
#
# This is close to an experiment with a sample of six. `cluster="school"` works for 0/1 rows too, but with so few
# schools expect a wide interval, and treat even that as rough. More schools would help far more than more pupils.
#
# </details>
#
# ## Another way: describe the herds
#
# Robust standard errors treat differences between herds as a nuisance. A **mixed model** describes them. It gives
# each herd a shift in log odds, called a **random effect**, just as our simulation did, and estimates how large the
# shifts are. Choose one when you want to know how much clusters differ, or to predict for a particular cluster. Its
# odds ratios compare animals *in the same herd*, while ours compare whole populations of herds, and the two can
# differ. [Random intercepts](../10-going-further/02-random-intercepts.ipynb) fits one to these herds, by adding
# `(1 | herd)` to the formula.
#
# ## What to remember
#
# - Whether rows are independent is a question about how they were collected.
# - Ignoring clusters usually makes standard errors too small, above all for a predictor that is the same throughout a
#   cluster.
# - `cluster=` keeps the estimates, and assumes independence only between clusters. Its precision depends on how many
#   clusters you have, and more rows cannot make up for too few.
#
# <details><summary>The same in R and in statsmodels</summary>
#
# ```r
# fit <- glm(cbind(incidence, size - incidence) ~ period, family = binomial, data = cbpp)
# clubSandwich::coef_test(fit, vcov = "CR2", cluster = cbpp$herd)
#
# # The mixed model
# lme4::glmer(cbind(incidence, size - incidence) ~ period + (1 | herd), family = binomial, data = cbpp)
# ```
#
# statsmodels gives the plainer sandwich, with one number of degrees of freedom for all coefficients, so its results
# differ a little from ours.
#
# ```python
# import statsmodels.api as sm
# import statsmodels.formula.api as smf
#
# counts = cbpp.assign(healthy=cbpp["size"] - cbpp["incidence"])
# model = smf.glm("incidence + healthy ~ period", counts, family=sm.families.Binomial())
# model.fit(cov_type="cluster", cov_kwds={"groups": cbpp["herd"].cat.codes}, use_t=True).bse
# ```
#
# </details>
#
# The exercise [Fifteen herds](exercises/02-herds.ipynb) takes these data further. Next: [Other
# links](04-links.ipynb).
