# %% [markdown] note="after chapter 6"
# # Do small islands lose more species?
#
# A nature reserve is an island in a sea of farms and roads, and land is dear. Anyone planning one would like
# to know what extra area buys. The Krunnit islands, off the coast of Finland, offer some evidence. Their
# birds were surveyed in 1949 and again in 1959 (Väisänen and Järvinen, 1977; Ramsey and Schafer, 2013).
#
# > **How much safer is a species on an island twice the size?**
#
# You will choose a model, put a number on the answer, and try to knock it down. You need the course as far as
# [Goodness of fit](../06-extensions/01-goodness-of-fit.ipynb).

# %% [markdown]
# ## 1. Look at the islands

# %%
import numpy as np
import pandas as pd

import labkit as lk

lk.plot.use_style()
islands = lk.load("krunnit")
islands.iloc[[0, 1, -1]]

# %% [markdown]
# Each of the 18 rows is an island, with its `Area`. `AtRisk` counts the species seen there in 1949,
# and `Extinct` those among them that were not seen in 1959. The word means only that they were gone from that
# island.
#
# We follow our source in calling the areas km², but they are probably hectares. They add up to over 350,
# and the whole archipelago, sea included, covers about 46 km² (BirdLife International, 2014). A doubling is
# a doubling in either unit, so our answer to the opening question does not depend on it.
#
# The largest island lost 5 species and the smallest lost 3. But the largest had 75 to lose, and the smallest
# had 6. So our response is the number lost *out of* the number at risk.

# %%
islands["proportion"] = islands["Extinct"] / islands["AtRisk"]
islands["logit"] = np.log(islands["proportion"] / (1 - islands["proportion"]))

# %% tags=["hide-input"]
# Draw the picture.
import matplotlib.pyplot as plt

fig, axes = plt.subplots(2, 1, figsize=(5.5, 6), sharey=True, layout="constrained")
for ax in axes:
    ax.scatter(islands["Area"], islands["logit"], s=2 * islands["AtRisk"], alpha=0.7)
    ax.set(ylabel="Log odds of extinction")
axes[0].set(xlabel="Area (km²)")
axes[1].set(xlabel="Area (km², log scale)", xscale="log")
axes[1].set_xticks([0.1, 1, 10, 100], ["0.1", "1", "10", "100"])
lk.plot.describe(fig, "Empirical logits make an L against area and a falling line against log area.")

# %% [markdown]
# Both panels show the same islands, with larger circles for those with more species. In the lower one, each
# step along the axis multiplies the area by ten.
#
# **Decide.** On which scale should area go into the model?
#
# <details><summary>Plain area, since land is bought by the square kilometre</summary>
#
# **No.** The model needs log odds that follow a straight line. In the upper panel most islands are squeezed
# against the axis, and the points make an L.
#
# </details>
#
# <details><summary>The logarithm of area</summary>
#
# **Yes.** In the lower panel the islands spread out, and their log odds fall steadily.
#
# </details>

# %% [markdown]
# ## 2. Put a number on it
#
# In the formula, `Extinct/AtRisk` is short for `Extinct` with `trials="AtRisk"`.

# %%
fit = lk.glm("Extinct/AtRisk ~ log(Area)", islands)
fit

# %% [markdown]
# The slope is negative, and more than five standard errors from zero. Larger islands lost a smaller share of
# their species.
#
# **Predict.** You can enlarge an island from 1 km² to 2, or another from 50 km² to 100. In this model, which
# change cuts the odds of extinction by the larger percentage?
#
# <details><summary>From 50 to 100, which adds far more land</summary>
#
# **No.** It would, if plain area were in the model. But the model sees only the logarithm, and so only the
# *ratio* of the areas.
#
# </details>
#
# <details><summary>From 1 to 2, where species are most at risk</summary>
#
# **No.** The *probability* does fall by more there. The question was about the percentage change in the odds.
#
# </details>
#
# <details><summary>They are the same</summary>
#
# **Yes.** Both are doublings, so both add the same amount to log area, and multiply the odds by the same
# factor.
#
# </details>

# %%
lk.odds_ratios(fit, times={"Area": 2}).drop("Intercept")

# %% [markdown]
# An island twice as large has odds of extinction 18.6% lower. The interval runs from about an eighth lower to
# a quarter lower.
#
# A planner thinks in chances, not odds. What is the probability that a species on an island of 5 km² is gone
# ten years later?

# %%
island = pd.DataFrame({"Area": [5]})
island["log odds"] = fit.predict(island, scale="link")
island["odds"] = fit.predict(island, scale="odds")
island["probability"] = fit.predict(island)
island.round(3)

# %% [markdown]
# It is 0.158: about one species in six.
#
# **Your turn.** Work out the probability for an island of 20 km² from the two coefficients,
# and store it in `chance`.

# %%
intercept, slope = fit.coef
### BEGIN SOLUTION
log_odds = intercept + slope * np.log(20)
chance = np.exp(log_odds) / (1 + np.exp(log_odds))
print(f"log odds {log_odds:.3f}, odds {np.exp(log_odds):.3f}, probability {chance:.3f}")
### END SOLUTION

# %%
unlogged_area = 1 / (1 + np.exp(-(intercept + slope * 20)))
base_ten = 1 / (1 + np.exp(-(intercept + slope * np.log10(20))))
lk.key(
    "chance",
    chance,
    kind="probability",
    mistakes={
        "The slope multiplies the logarithm of the area, not the area.": unlogged_area,
        "`log` in a formula is the natural logarithm, `np.log`.": base_ten,
    },
)

# %% [markdown]
# <details><summary>Hint</summary>
#
# Find the log odds, with `np.log(20)` as the predictor. Exponentiate for the odds, and divide them by one plus
# the odds.
#
# </details>
#
# <details><summary>Answer</summary>
#
# ```python
# intercept, slope = fit.coef
# log_odds = intercept + slope * np.log(20)
# chance = np.exp(log_odds) / (1 + np.exp(log_odds))
# print(f"log odds {log_odds:.3f}, odds {np.exp(log_odds):.3f}, probability {chance:.3f}")
# ```
#
# The log odds are −2.086, the odds 0.124, and the probability 0.110: about one species in nine. If you ever
# get negative odds, you have stopped at the log odds.
#
# </details>

# %%
lk.plot.curve(fit, log_x=True, xlabel="Area (km², log scale)", ylabel="Proportion of species lost")

# %% [markdown]
# The fitted loss runs from about two species in five on the smallest island to one in seventeen on the
# largest.

# %% [markdown]
# ## 3. Try to knock it down
#
# ### Does the model fit?
#
# If the model is right, its [deviance](../../book/glossary.md#deviance) is roughly chi-square on
# $18 - 2 = 16$ degrees of freedom. Only a *large* deviance counts against it.

# %%
lk.goodness_of_fit(fit)[["deviance", "df", "p_value"]]

# %% [markdown]
# A correct model would have a larger deviance than ours about 74% of the time. That figure is rough, since
# seven of the islands expect fewer than five losses, but ours passes easily. How much comfort is that?
#
# **Predict.** The model with plain area is visibly wrong: it puts a line through an L. What will the same
# test say of it?
#
# <details><summary>It fails badly, with p below one in a thousand</summary>
#
# **No.** You would hope so. But this test looks for every kind of misfit at once, and so is not very
# sensitive to any.
#
# </details>
#
# <details><summary>It scrapes a pass, with p above one in twenty</summary>
#
# **Yes.** With only 18 rows, even a plainly wrong shape can get through.
#
# </details>

# %%
unlogged = lk.glm("Extinct/AtRisk ~ Area", islands)
print(f"deviance {unlogged.deviance:.2f}, p = {lk.goodness_of_fit(unlogged)['p_value']:.3f}")

# %% [markdown]
# Its p-value is 0.076. So a pass proves little, and we look at our own model's residuals as well.

# %%
lk.plot.residuals(fit, np.log(islands["Area"]), kind="deviance", xlabel="Log of area in km²")

# %% [markdown]
# All lie between −2 and 2, with no trend or bend. We might have feared that one bad season would remove
# several species together, and make the counts scatter more than the binomial model allows. There is no sign
# of it.
#
# ### Does one island decide the answer?

# %%
lk.plot.influence(fit, names="Island", n=2)

# %% [markdown]
# The larger a circle, the more the fit would change without that island. Ristikari's is the largest.
#
# **Your turn.** Refit without Ristikari, and store the odds ratio for a doubling of area in
# `doubling_without`.

# %%
others = islands[islands["Island"] != "Ristikari"]
### BEGIN SOLUTION
refit = fit.update(data=others)
doubling_without = 2 ** refit.coef["log(Area)"]
print(f"{doubling_without:.3f}")
### END SOLUTION

# %%
lk.key(
    "doubling_without",
    doubling_without,
    kind="odds ratio",
    mistakes={
        "That is the fit to all 18 islands. Refit to `others`.": 2 ** fit.coef["log(Area)"],
        "That is for adding 1 to log area. A doubling adds log(2).": np.exp(refit.coef["log(Area)"]),
    },
)

# %% [markdown]
# <details><summary>Hint</summary>
#
# `fit.update(data=others)` refits. Then use `lk.odds_ratios` as in step 2, or raise 2 to the power of the
# slope.
#
# </details>
#
# <details><summary>Answer</summary>
#
# ```python
# others = islands[islands["Island"] != "Ristikari"]
# refit = fit.update(data=others)
# doubling_without = 2 ** refit.coef["log(Area)"]
# print(f"{doubling_without:.3f}")
# ```
#
# It is 0.794, against 0.814 with all 18. The answer is still about a fifth, and nothing suggests that
# Ristikari was miscounted, so it stays.
#
# </details>

# %% [markdown]
# ## 4. Advise the planner
#
# **Decide.** She can afford one reserve of 10 km², or ten of 1 km². What does our result tell her?
#
# <details><summary>Buy the large one, where each species is safer</summary>
#
# **No.** It is safer than in any *one* small reserve. But a species is lost from ten small reserves only if
# it goes from all ten.
#
# </details>
#
# <details><summary>It cannot settle that choice</summary>
#
# **Yes.** We measured losses from single islands. She also needs to know how many species each plan holds to
# begin with, and whether they spread back.
#
# </details>
#
# <details><summary>Buy the small ones, to spread the risk</summary>
#
# **No.** Perhaps, if they hold the same species and do not all suffer in the same year. Our data say nothing
# about either.
#
# </details>
#
# What we can tell her is this. Across 18 islands, the odds that a species vanished within ten years were
# about a fifth lower for each doubling of area. Large islands may also have more shelter and more kinds of
# habitat, so area alone may not buy all of that.

# %% [markdown]
# ## What to remember
#
# - With $\log x$ in the model, every doubling of $x$ multiplies the odds by the same factor, $2^{\beta_1}$.
# - A goodness-of-fit test can pass a poor model. Plot the data first and the residuals afterwards.
# - Refit without the most influential row, and see whether your answer changes.
#
# Practise with [Putting](../02-model/exercises/03-putting.ipynb), another table of counts. Next:
# [Does camouflage save a moth?](03-moths.ipynb)

# %% [markdown]
# ## Optional: following St. Clair
#
# St. Clair's sections 4.9 to 4.12 use Wald limits, for a doubling and for an island one tenth larger.

# %%
doubled = lk.odds_ratios(fit, times={"Area": 2}, method="wald").drop("Intercept")
tenth_larger = lk.odds_ratios(fit, times={"Area": 1.1}, method="wald").drop("Intercept")
pd.concat({"doubled": doubled, "a tenth larger": tenth_larger}, names=["area"])

# %% [markdown]
# A test aimed at one fault is sharper than the test of fit. Adding log area to the unlogged model rejects it
# at once.

# %%
lk.anova(unlogged, unlogged.update("Extinct/AtRisk ~ Area + log(Area)"))

# %% [markdown]
# Pearson residuals tell the same story as deviance residuals, and show no trend with the number of species.

# %%
lk.plot.residuals(fit, "AtRisk", kind="pearson", xlabel="Species at risk")

# %% [markdown]
# [Leverage](../../book/glossary.md#leverage) (`hat`) needs an unusual area *and* many species.
# Ristikarenletto is the smallest island, but with 6 species it has little pull. Influence needs a residual as
# well, which Ulkokrunni and Tiirakari lack.

# %%
rows = lk.augment(fit).set_index("Island")
chosen = ["Ulkokrunni", "Maakrunni", "Ristikari", "Tiirakari", "Ristikarenletto"]
rows.loc[chosen, ["AtRisk", "resid_deviance", "hat", "cooks_d"]]

# %%
without = fit.update(data=islands[islands["Island"] != "Ristikari"])
lk.tidy(without)

# %% [markdown]
# Without Ristikari the slope moves from −0.297 to −0.332, less than one standard error.
#
# <details><summary>The same in R and in statsmodels</summary>
#
# ```r
# fit <- glm(cbind(Extinct, AtRisk - Extinct) ~ log(Area), family = binomial, data = islands)
# 2^confint.default(fit)["log(Area)", ]
# pchisq(deviance(fit), df.residual(fit), lower.tail = FALSE)
# head(cbind(hatvalues(fit), cooks.distance(fit)), 3)
# coef(update(fit, subset = Island != "Ristikari"))
# ```
#
# ```python
# import statsmodels.api as sm
# import statsmodels.formula.api as smf
# from scipy import stats
#
# counts = islands.assign(Kept=islands["AtRisk"] - islands["Extinct"])
# result = smf.glm("Extinct + Kept ~ np.log(Area)", counts, family=sm.families.Binomial()).fit()
# 2 ** result.conf_int().loc["np.log(Area)"], stats.chi2.sf(result.deviance, result.df_resid)
# ```
#
# </details>

# %%
lk.published(
    "krunnit-eda",
    islands.describe(),
    n_obs=len(islands),
    extinct_proportion=islands["proportion"],
    empirical_logit=islands["logit"],
)
lk.published("krunnit-log-area", fit)
lk.published("krunnit-area-doubled", fit)
lk.published("krunnit-area-plus-tenth", fit)
lk.published("krunnit-area", unlogged)
lk.published("krunnit-log-area-without-row-3", without)
