# %% [markdown] note="after chapter 5"
# # Which trees does a storm kill?
#
# On 4 July 1999 a windstorm flattened forest across the Boundary Waters of northern Minnesota. Which trees
# such a storm takes decides what kind of forest grows back. A thick trunk is stronger, but it holds up a
# taller tree, which catches more wind. So:
#
# > **Was a thick trunk a protection or a danger, and by how much?**
#
# Roy Rich recorded the fate of 659 trees of one species (Weisberg, 2014). You will choose the scale for the
# predictor, and then find out what your model has missed. You need the course as far as
# [Residuals](../05-diagnostics/02-residuals.ipynb).

# %% [markdown]
# ## 1. Look at the trees

# %%
import numpy as np
import pandas as pd

import labkit as lk

lk.plot.use_style()
trees = lk.load("blowdown")
trees.head(3)

# %% [markdown]
# A row is a tree. `y` is 1 if it died, and `D` is the diameter of its trunk in centimetres. `S` is the
# severity of the storm where it stood, from 0 to 1. `SPP`, the species, never changes.
#
# **Predict.** Which trees were more likely to die?
#
# <details><summary>The thin ones, which snap more easily</summary>
#
# **No.** A thin trunk is weaker. But small trees also bend, and stand in the shelter of their neighbours.
#
# </details>
#
# <details><summary>Neither, since strength and exposure cancel</summary>
#
# **No.** They pull in opposite directions, but nothing makes them balance, and here one of them wins easily.
#
# </details>
#
# <details><summary>The thick ones, which catch more wind</summary>
#
# **Yes.** And by a wide margin, as the plot shows.
#
# </details>

# %%
lk.plot.proportions("y ~ D", trees, bins=10, xlabel="Diameter (cm)", ylabel="Proportion that died")

# %% [markdown]
# Each point is a group of trees of similar size. About one in fifteen of the thinnest died, and about four in
# five of the thickest.

# %% [markdown]
# ## 2. Choose a scale
#
# A logistic model needs [log odds](../../book/glossary.md#log-odds-logit) that follow a straight line. Here
# are the groups' log odds, first against diameter and then against its logarithm.

# %%
lk.plot.empirical_logits("y ~ D", trees, bins=12, xlabel="Diameter (cm)", ylabel="Log odds of dying")

# %%
lk.plot.empirical_logits("y ~ log(D)", trees, bins=12, xlabel="Log of diameter", ylabel="Log odds of dying")

# %% [markdown]
# **Decide.** Which goes in the model?
#
# <details><summary>Diameter, because centimetres are easier to explain</summary>
#
# **No.** Ease counts only among models that fit. In the first plot the points climb steeply and then level
# off, so a line misses at both ends.
#
# </details>
#
# <details><summary>Its logarithm, because those points are straighter</summary>
#
# **Yes.** One more centimetre matters more to a thin tree than to a thick one. A logarithm says just that:
# equal *percentage* steps count equally.
#
# </details>
#
# <details><summary>Either, because both lines rise</summary>
#
# **No.** Both get the direction right. We also want to know how much, and a wrong shape gives wrong
# probabilities.
#
# </details>

# %%
fit = lk.glm("y ~ log(D)", trees)
fit

# %% [markdown]
# **Your turn.** With a logged predictor, a step *multiplies* it. One trunk is 15 cm across and another 10 cm,
# so the first is half as thick again. How many times the odds of dying does it have? Store that in
# `half_again`.

# %%
slope = fit.coef["log(D)"]
### BEGIN SOLUTION
half_again = np.exp(slope * np.log(15 / 10))
print(f"{half_again:.1f}")
### END SOLUTION

# %%
lk.key(
    "half_again",
    half_again,
    kind="odds ratio",
    mistakes={
        "That is for adding 1 to log(D). Our step adds log(15 / 10).": np.exp(slope),
        "That is for adding 1.5 to log(D). Our step adds log(1.5).": np.exp(1.5 * slope),
        "That is for five times the diameter. Divide the diameters, and do not subtract.": 5**slope,
    },
)

# %% [markdown]
# <details><summary>Hint</summary>
#
# The step adds `np.log(15 / 10)` to `log(D)`. Multiply that by the slope, then exponentiate.
#
# </details>
#
# <details><summary>Answer</summary>
#
# ```python
# slope = fit.coef["log(D)"]
# half_again = np.exp(slope * np.log(15 / 10))
# print(f"{half_again:.1f}")
# ```
#
# The thicker tree has 3.8 times the odds of dying. `(15 / 10) ** slope` is the same calculation, and 30 cm
# against 20 would give the same answer.
#
# </details>

# %%
lk.plot.curve(fit, xlabel="Diameter (cm)", ylabel="Probability of dying")

# %% [markdown]
# The fitted chance of dying is about one in fifteen at 5 cm, and passes one half at about 11 cm.

# %% [markdown]
# ## 3. What has the model missed?
#
# **Decide.** The [deviance](../../book/glossary.md#deviance) is 655.24 on 657 degrees of freedom. You may
# have heard that a good model's deviance is close to its degrees of freedom. Does that show that this model
# fits?
#
# <details><summary>Yes, since the two numbers are nearly equal</summary>
#
# **No.** That comparison works for counts out of many trials. With one 0 or 1 to a row, a good model and a
# bad one can both pass it.
#
# </details>
#
# <details><summary>No, we must look at binned residuals</summary>
#
# **Yes.** For 0/1 rows the deviance is no test of fit. Averaging the residuals in bins shows where
# predictions run too high or too low.
#
# </details>

# %%
lk.plot.residuals(fit, "D", bins=10, xlabel="Diameter (cm)")

# %% [markdown]
# Each point is the share of a bin's trees that died, less the share that the model expected. The band shows
# how far chance alone would move it. There is a faint arch, but nothing large. Now try the column that we
# have not used.

# %%
lk.plot.residuals(fit, "S", bins=10, xlabel="Local severity of the storm (0 to 1)")

# %% [markdown]
# This is what a missing predictor looks like. Where the storm was mild, far fewer trees died than the model
# expects, and where it was fierce, far more. Severity belongs in the model.

# %%
additive = lk.glm("y ~ log(D) + S", trees)
lk.anova(fit, additive)

# %% [markdown]
# It lowers the deviance by 91.34, for one coefficient. Might it also change how much thickness matters?
#
# In a formula, `a * b` gives both predictors and their interaction.

# %%
interaction = lk.glm("y ~ log(D) * S", trees)

# %% [markdown]
# **Your turn.** Does the slope of `log(D)` depend on `S`? Choose the model to compare `interaction` with, and store
# the drop in deviance in `drop`.

# %%
### BEGIN SOLUTION
drop = additive.deviance - interaction.deviance
lk.anova(additive, interaction)
### END SOLUTION

# %%
both_terms = fit.deviance - interaction.deviance
lk.key(
    "drop",
    drop,
    mistakes={
        "That starts from the model without severity. Keep `S` in both models.": both_terms,
        "Subtract the other way round: the smaller model has the larger deviance.": -drop,
    },
)

# %% [markdown]
# <details><summary>Hint</summary>
#
# The smaller model must lack the interaction, and nothing else. Every fit has a `.deviance`.
#
# </details>
#
# <details><summary>Answer</summary>
#
# ```python
# drop = additive.deviance - interaction.deviance
# lk.anova(additive, interaction)
# ```
#
# The drop is 22.16 on 1 degree of freedom, far more than chance would give. The interaction stays.
#
# </details>

# %% [markdown]
# ## 4. Answer the question
#
# We report a doubling of the diameter, whose odds ratio is `2**slope`. First take the whole forest, whatever
# the severity.

# %%
lk.odds_ratios(fit, times={"D": 2}).drop("Intercept")

# %% [markdown]
# Twice the diameter meant between about 7 and 14 times the odds of dying. But that pools places where size
# mattered less with places where it mattered far more.
#
# With an [interaction](../../book/glossary.md#interaction) there is no single odds ratio for a doubling. We
# give it for a mild, a middling and a fierce storm.

# %%
for severity in [0.2, 0.5, 0.8]:
    slope_here = interaction.coef["log(D)"] + severity * interaction.coef["log(D):S"]
    print(f"severity {severity}: doubling the diameter multiplies the odds by {2**slope_here:.0f}")

# %%
ax = lk.plot.curve(interaction, "D", by="S", at={"S": [0.2, 0.5, 0.8]}, points=False)
ax.set(xlabel="Diameter (cm)", ylabel="Probability of dying")
ax.legend(title="Severity", loc="lower right")
lk.plot.describe(ax, "Three curves start together at 5 cm. The more severe the storm, the faster they rise.")

# %% [markdown]
# The thinnest trees mostly survived, whatever the storm did. Thick trees had a fair chance where it was mild,
# and almost none where it was fierce.
#
# **Decide.** Severity was measured afterwards, as the share of the nearby timber that the storm killed. A
# forester wants to know which trees the *next* storm will take. Can she use this model?
#
# <details><summary>Not as it stands</summary>
#
# **Yes.** She will not know `S` until the trees are down. And since `S` is itself a measure of dead timber,
# part of its success as a predictor is built in.
#
# </details>
#
# <details><summary>Yes, since it has the lowest deviance</summary>
#
# **No.** It describes this storm best. But a forecast can use only what is known beforehand.
#
# </details>
#
# **Your turn.** Write the forester three sentences: the answer, its size, and one reason for care.
#
# <details><summary>One good answer</summary>
#
# > Among 659 trees of one species, the thicker were far more likely to die: over the whole forest, twice the
# > diameter meant nearly ten times the odds (95% interval 7 to 14). Size mattered most where the storm was
# > fiercest. Thick trees also tend to be tall and old, so we cannot say that thickness itself was the cause.
#
# You might add that neighbours share the same gusts and fall on one another. The file does not say which
# trees stood together, so our interval is probably too narrow.
#
# </details>

# %% [markdown]
# ## What to remember
#
# - Choose a predictor's scale from empirical logits, and confirm it with binned residuals.
# - Plot residuals against the variables that you left out, too.
# - With an interaction, report the effect at several values of the other predictor.
#
# Practise with [Finding the bend](../05-diagnostics/exercises/01-finding-the-bend.ipynb). Next:
# [Do small islands lose more species?](02-krunnit.ipynb)

# %% [markdown]
# ## Optional: following St. Clair
#
# St. Clair's sections 4.6.1 and 4.7.1 sort the trees by diameter and cut them into 20 bins of 33, the last
# being one short.

# %%
position = trees["D"].rank(method="first").astype(int)  # 1 for the thinnest tree, 659 for the thickest
trees["bin"] = (position - 1) // 33 + 1
bins = trees.groupby("bin").agg(
    trees=("y", "size"), diameter=("D", "median"), severity=("S", "mean"), died=("y", "mean")
)
bins["logit"] = np.log(bins["died"] / (1 - bins["died"]))
bins.loc[[1, 2, 3, 10, 20]].round(2)

# %% [markdown]
# > **A common slip.** The first three bins have the same diameter, yet their severity climbs from 0.13 to
# > 0.48. Many trees measure exactly 5 cm, and the tie was broken by position in a file that is sorted by
# > severity. Keep tied values in one bin, as labkit's plots do.
#
# The mean Pearson residual in each bin compares the two scales.

# %%
unlogged = lk.glm("y ~ D", trees)
residuals = pd.DataFrame({"logged": fit.residuals("pearson"), "unlogged": unlogged.residuals("pearson")})
means = residuals.groupby(trees["bin"]).mean().set_index(bins["diameter"])
ax = means.plot(style=["o", "^"], xlabel="Median diameter (cm)", ylabel="Mean Pearson residual")
ax.axhline(0, color="grey", linewidth=1)
lk.plot.describe(ax, "Mean residuals form an arch for unlogged diameter, and a fainter one for logged.")

# %% [markdown]
# The unlogged model leaves an arch, and misses worst among the thickest trees. `lk.augment` gives each tree's
# own residuals and influence.

# %%
rows = lk.augment(fit)
print(f"largest Cook's distance: {rows['cooks_d'].max():.3f}")
rows[["D", "y", "fitted", "resid_pearson", "resid_deviance", "std_resid", "hat"]].head(3)

# %% [markdown]
# `std_resid` standardises the deviance residual, not Pearson's. No Cook's distance is above 0.047, so no
# single tree decides the fit.
#
# The species is uncertain. This file calls the trees balsam fir, and a later one from the same source lists
# them as black spruce.
#
# <details><summary>The same in R and in statsmodels</summary>
#
# ```r
# fit <- glm(y ~ log(D), family = binomial, data = trees)
# 2^c(coef(fit)["log(D)"], confint(fit)["log(D)", ])
# tapply(residuals(fit, "pearson"), dplyr::ntile(trees$D, 20), mean)
# anova(fit, update(fit, ~ . + S), update(fit, ~ . * S), test = "Chisq")
# ```
#
# ```python
# import statsmodels.api as sm
# import statsmodels.formula.api as smf
#
# result = smf.glm("y ~ np.log(D)", trees, family=sm.families.Binomial()).fit()
# 2 ** result.params["np.log(D)"], result.resid_pearson.groupby(trees["bin"]).mean()
# ```
#
# </details>

# %%
fate = trees["y"].map({0: "survived", 1: "died"}).rename("fate")
lk.published("blowdown-eda", n_obs=len(trees), count=fate.value_counts())
lk.published(
    "blowdown-bins",
    count=bins["trees"],
    d_median=bins["diameter"],
    died_proportion=bins["died"],
    empirical_logit=bins["logit"],
)
lk.published("blowdown-log-d", fit)
