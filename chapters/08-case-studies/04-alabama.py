# %% [markdown] note="after chapter 6"
# # Who voted for the railroad?
#
# Alabama, around 1870. The Civil War was five years over, the cotton economy was in ruins, and Black men,
# most of them recently enslaved, had just won the vote. In Hale County, voters were asked whether public
# money should help to build a railroad. Everyone would pay for it. Not everyone would live near it.
#
# Historians would like to know what divided these new electorates: their pockets, or race. No one polled the
# voters, but the count from each community survives, and Bayer and Fitzgerald (2011) matched those counts to
# the census. So we can ask:
#
# > **Did a community's support depend on its distance from the line, on its racial make-up, or on both?**
#
# You are the analyst. You will look at the votes, fit a model, test it, check it, and decide what a historian
# may safely print. You need the course as far as the second lesson of chapter 6.

# %% [markdown]
# ## 1. Look at the votes

# %%
import numpy as np
import pandas as pd

import labkit as lk

lk.plot.use_style()
hale = lk.load("hale").set_index("community")
hale["pctYes"] = 100 * hale["YesVotes"] / hale["NumVotes"]
hale.head(4).round(1)

# %% [markdown]
# A row is a community. There are 11 of them, with 2,493 votes in all.
#
# | Column | Meaning | Role |
# |---|---|---|
# | `YesVotes`, `NumVotes` | Votes for the subsidy, and all votes cast | The response: a count of successes out of a total |
# | `distance` | Miles from the proposed line | Predictor |
# | `pctBlack` | Percentage of the residents who were Black | Predictor |

# %% tags=["hide-input"]
# Draw the picture.
import matplotlib.pyplot as plt

plt.rcParams.update({"axes.labelsize": 13, "xtick.labelsize": 12, "ytick.labelsize": 12, "font.size": 12})
fig, axes = plt.subplots(2, 1, figsize=(6, 7), layout="constrained")
labels = {"distance": "Distance from the line (miles)", "pctBlack": "Black residents (%)"}
for ax, (column, label) in zip(axes, labels.items(), strict=True):
    ax.scatter(hale[column], hale["pctYes"], s=25 + hale["NumVotes"] / 2.5, alpha=0.6)
    ax.annotate("Greensboro", hale.loc["Greensboro", [column, "pctYes"]], (18, 2), textcoords="offset points")
    ax.set(xlabel=label, ylabel="Voted Yes (%)", ylim=(-8, 115))
axes[0].annotate("Carthage", (17, hale.loc["Carthage", "pctYes"]), (-48, 10), textcoords="offset points")
axes[0].annotate("Cederville and Harrison", (7, 0), (8, -8), textcoords="offset points")
lk.plot.describe(
    fig,
    "Support is above 70% in the four communities within four miles of the line, and from 0 to 56% further "
    "out. It tends to be higher where more residents were Black. Greensboro is by far the largest circle.",
)

# %% [markdown]
# Each circle is a community, and a larger circle means more votes. Notice three things.
#
# - **Distance.** The four communities within four miles of the line all voted heavily Yes. Further out, five
#   of the seven voted No.
# - **Race.** Support tended to be higher where more residents were Black, though with glaring exceptions.
# - **Size.** The town of Greensboro cast 1,804 of the votes. Cederville cast 15.

# %%
print(f"correlation of the predictors: {hale['distance'].corr(hale['pctBlack']):.2f}")

# %% [markdown]
# The correlation of −0.49 says that communities near the line tended to have more Black residents. So the
# lower plot might be just an echo of the upper one. To tell the two explanations apart, we need both in one
# model.

# %% [markdown]
# ## 2. Fit a model
#
# Start with distance. Let $p$ be the chance that a vote in a given community is Yes. We treat the community's
# Yes count as binomial, like heads in so many independent tosses of a coin, with
#
# $$\log\frac{p}{1-p} = \beta_0 + \beta_1\,\text{distance}.$$
#
# In the formula, `YesVotes/NumVotes` is short for `YesVotes` with `trials="NumVotes"`.

# %%
distance_only = lk.glm("YesVotes/NumVotes ~ distance", hale)
distance_only

# %% [markdown]
# The slope is −0.2876. Each mile multiplies the odds of a Yes vote by $e^{-0.2876} = 0.75$, which is a fall
# of a quarter. <!-- computed: exp(-0.2876) -->

# %%
lk.plot.curve(distance_only, xlabel="Distance from the line (miles)", ylabel="Proportion voting Yes")

# %% [markdown]
# As a probability, the fitted support falls slowly at first, and passes one half between 11 and 12 miles.
#
# **Your turn.** Five miles was a good hour's ride in a wagon. By what factor do five more miles multiply the
# odds of a Yes? Store it in `five_miles`.

# %%
slope = distance_only.coef["distance"]
### BEGIN SOLUTION
five_miles = np.exp(5 * slope)
print(f"{five_miles:.2f}")
### END SOLUTION

# %%
lk.key(
    "five_miles",
    five_miles,
    kind="odds ratio",
    mistakes={
        "That is for one mile. Five miles apply that factor five times over.": np.exp(slope),
        "Multiply the slope by five before you exponentiate, not after.": 5 * np.exp(slope),
    },
)

# %% [markdown]
# <details><summary>Hint</summary>
#
# Five miles add five slopes to the log odds. `np.exp` turns a change in log odds into a factor.
#
# </details>
#
# <details><summary>Answer</summary>
#
# ```python
# slope = distance_only.coef["distance"]
# five_miles = np.exp(5 * slope)
# print(f"{five_miles:.2f}")
# ```
#
# Five miles further out, the odds of a Yes are 0.24 times as high: about a quarter of what they were.
#
# </details>

# %% [markdown]
# ## 3. Does race add anything?
#
# Now put in the second predictor.
#
# $$\log\frac{p}{1-p} = \beta_0 + \beta_1\,\text{distance} + \beta_2\,\text{pctBlack}$$
#
# If race adds nothing once distance is known, then $\beta_2 = 0$ and we are back at the first model. That is
# our null hypothesis.

# %%
additive = lk.glm("YesVotes/NumVotes ~ distance + pctBlack", hale)
additive

# %% [markdown]
# The slope for distance has hardly moved. The slope for `pctBlack`, −0.0132, is more than three standard
# errors from zero, so the [Wald test](../../book/glossary.md#wald-test-and-interval) in its row gives a small
# p-value. The [drop-in-deviance test](../../book/glossary.md#drop-in-deviance-test) asks the same question by
# comparing the two models.

# %%
lk.anova(distance_only, additive)

# %% [markdown]
# One more coefficient lowers the deviance from 318.44 to 307.22. That drop of 11.22, on 1 degree of freedom
# (df), has $p = 0.0008$. How large is the difference? One percentage point is a small step, so we ask about
# ten.

# %%
lk.odds_ratios(additive, per={"pctBlack": 10}).drop("Intercept")

# %% [markdown]
# Take two communities equally far from the line. The one whose Black share is ten points higher has 0.88
# times the odds of a Yes (95% interval 0.81 to 0.95). That is *less* support, the opposite of what the plot
# suggested. It would make a striking finding.
#
# **Decide.** Two tests agree, and the interval excludes 1. Is the finding ready for the historian?
#
# <details><summary>Yes: a p-value of 0.0008 from 2,493 votes is strong evidence</summary>
#
# **No.** It would be, if the model were right. Both tests and the interval assume binomial counts, so their
# agreement is no check on that assumption, and we have not checked it in any other way.
#
# </details>
#
# <details><summary>No: a slope that disagrees with the plot must be a mistake</summary>
#
# **No.** A slope can change sign when another predictor is held fixed. That is what adjustment is for. The
# reversal calls for a closer look, but does not itself prove anything wrong.
#
# </details>
#
# <details><summary>Not yet: something in the output is badly wrong</summary>
#
# **Yes.** Look again at the deviance. We used the drop, and ignored how much is left: 307.22 on 8 df. A model
# that fits counts like these leaves a deviance near its df.
#
# </details>

# %% [markdown]
# ## 4. Check the model
#
# The model says more than where each community's vote should fall. It also says how far chance could move it.
# Here is the range in which each result should land 19 times in 20, beside what happened.

# %% tags=["hide-input"]
# Draw the picture.
from scipy import stats

expected = additive.predict().sort_values()
votes, share = hale.loc[expected.index, "NumVotes"], hale.loc[expected.index, "pctYes"]
low, high = (100 * limit / votes for limit in stats.binom.interval(0.95, votes, expected))
outside = ((share < low) | (share > high)).sum()
fig, ax = plt.subplots(figsize=(6, 5), layout="constrained")
ax.hlines(expected.index, low, high, linewidth=10, color="C0", alpha=0.4, label="The model allows")
ax.plot(share, expected.index, "o", color="C1", markersize=8, label="The real vote")
ax.set(xlabel="Voted Yes (%)")
fig.legend(loc="outside upper center", ncols=2, fontsize=12, frameon=False)
lk.plot.describe(fig, f"The real vote is outside the model's range in {outside} of the 11 communities.")

# %% [markdown]
# We would forgive one miss. There are nine. In Harrison the model expects about 12 of the 15 voters to say
# Yes, and not one did. The goodness-of-fit test, which compares the deviance with chi-square on its 8 df,
# agrees.

# %%
print(f"p = {lk.goodness_of_fit(additive)['p_value']:.0e}")

# %% [markdown]
# That is how Python writes $10^{-61}$, which is zero for any practical purpose. When a model for counts fits
# this badly there are three suspects, and we question them in order.
#
# ### Is a term missing?
#
# Our model says that the log odds fall in a straight line. We can look, by plotting the
# [empirical logits](../../book/glossary.md#empirical-logit): the log odds that were actually observed at each
# distance.

# %%
lk.plot.empirical_logits(
    "YesVotes/NumVotes ~ distance", hale, xlabel="Distance from the line (miles)", ylabel="Log odds of Yes"
)

# %% [markdown]
# They fall for seven miles, and then wander. A squared term would let the line bend. Another candidate is an
# [interaction](../../book/glossary.md#interaction), in case race mattered differently near the line and far
# from it. We try each.

# %%
interaction = lk.glm("YesVotes/NumVotes ~ distance * pctBlack", hale)
curved = lk.glm("YesVotes/NumVotes ~ distance + I(distance**2) + pctBlack", hale)
print(f"with an interaction: deviance {interaction.deviance:.0f} on {interaction.df_resid} df")
print(f"with a bend:         deviance {curved.deviance:.0f} on {curved.df_resid} df")

# %% [markdown]
# The bend removes more than half of the deviance, so the straight line is part of the trouble. But 118 is
# still nowhere near 7, and we have no other predictors to try.
#
# The recipe for overdispersion says to mend the shape first, and ordinarily we would keep a term that helps so
# much. This one, though, was picked to suit 11 points, and it has support *rising* again far from the line.
# So we keep the straight line as a rough summary, at a price:
# some of what we go on to call scatter is really the bend, and our report must mention it. The closing
# section shows that keeping the bend leaves the verdict on race as it is.
#
# ### Is one community to blame?
#
# A [Pearson residual](../../book/glossary.md#pearson-residual) counts the binomial standard deviations
# between a community's vote and the model's prediction. Nearly all should lie between −2 and 2.

# %%
residuals = additive.residuals("pearson")
residuals.sort_values().round(1)

# %% [markdown]
# Eight are beyond 4, on both sides. That does not yet clear everyone, since one large miscounted ballot box
# could drag the curve away from all the others. If it had, the rest would fit well without it. So we leave out
# each community in turn.

# %%
deviances = [additive.update(data=hale.drop(name)).deviance for name in hale.index]
print(f"smallest deviance with one left out: {min(deviances):.0f} on 7 df")

# %% [markdown]
# Whichever we leave out, the deviance is still at least 139 on 7 df. No single community explains the poor fit.
#
# ### Do neighbours vote together?
#
# We assumed that each voter tosses a private coin. But neighbours talk, go to the same church, work for the
# same landowner and listen to the same leaders. If one speech can swing a whole village, results like 0 out
# of 15 are no surprise. Counts that scatter more than independent trials would are **overdispersed**, and
# here that is easy to believe. The lesson on [Overdispersion](../06-extensions/02-overdispersion.ipynb) has
# the theory.

# %% [markdown]
# ## 5. Allow for overdispersion
#
# The [quasi-binomial](../../book/glossary.md#quasi-binomial) model lets each count's variance be $\phi$ times
# the binomial one. There are three steps.
#
# 1. **Estimate the dispersion** $\phi$: add up the squared Pearson residuals, and divide by the residual df.
# 2. **Multiply every standard error** by $\sqrt{\phi}$.
# 3. **Use $t$ in place of $z$**, and $F$ in place of chi-square, because $\phi$ is only an estimate.
#
# **Your turn.** Try the first two steps on our first model, `distance_only`. Store its dispersion in `phi`, and
# the corrected standard error of its slope in `corrected_se`. A fit has `.residuals("pearson")` and `.df_resid`.

# %%
binomial_se = lk.tidy(distance_only).loc["distance", "std_error"]
### BEGIN SOLUTION
phi = (distance_only.residuals("pearson") ** 2).sum() / distance_only.df_resid
corrected_se = binomial_se * np.sqrt(phi)
print(f"dispersion {phi:.1f}, its root {np.sqrt(phi):.1f}, standard error {corrected_se:.4f}")
### END SOLUTION

# %%
squares = (distance_only.residuals("pearson") ** 2).sum()
from_deviance = distance_only.deviance / distance_only.df_resid
lk.key(
    "phi",
    phi,
    mistakes={
        "That is the sum of squares. Now divide by the residual df.": squares,
        "Divide by the residual df: the rows less the coefficients.": squares / len(hale),
        "That is the deviance over its df. Use the Pearson residuals.": from_deviance,
        "That is for `additive`. Use `distance_only`.": (residuals**2).sum() / additive.df_resid,
        "`residuals` belongs to `additive`. Get this model's own.": (residuals**2).sum()
        / distance_only.df_resid,
    },
)
lk.key(
    "corrected_se",
    corrected_se,
    mistakes={
        "The dispersion multiplies the variance. A standard error grows by its root.": binomial_se * phi,
        "Extra scatter makes us less sure, so the standard error must grow.": binomial_se / np.sqrt(phi),
    },
)

# %% [markdown]
# <details><summary>Hint</summary>
#
# Square the residuals with `** 2`, and add them up with `.sum()`. `np.sqrt` takes a square root.
#
# </details>
#
# <details><summary>Answer</summary>
#
# ```python
# binomial_se = lk.tidy(distance_only).loc["distance", "std_error"]
# phi = (distance_only.residuals("pearson") ** 2).sum() / distance_only.df_resid
# corrected_se = binomial_se * np.sqrt(phi)
# print(f"dispersion {phi:.1f}, its root {np.sqrt(phi):.1f}, standard error {corrected_se:.4f}")
# ```
#
# The counts have 41.3 times the binomial variance, so every standard error should be 6.4 times as large. For
# the slope, 0.0130 becomes 0.0837.
#
# </details>

# %% [markdown]
# **Predict.** The model with both predictors has a dispersion of about 45, and we refit it as quasi-binomial.
# Distance was 22 standard errors from zero, and `pctBlack` a little over 3. Which will still be clearly
# different from zero?
#
# <details><summary>Both, since the estimates do not change</summary>
#
# **No.** The estimates do stay put. But the evidence is the estimate divided by its standard error, and that
# ratio is about to shrink almost sevenfold.
#
# </details>
#
# <details><summary>Distance only</summary>
#
# **Yes.** Divide each by $\sqrt{45} = 6.7$. Distance is still more than three standard errors from zero.
# `pctBlack` is about half of one. <!-- computed: sqrt(45) -->
#
# </details>
#
# <details><summary>Neither, with a dispersion so large</summary>
#
# **No.** It is tempting to divide by 45. Standard errors grow only by its square root, and distance had room
# to spare.
#
# </details>

# %%
final = lk.glm("YesVotes/NumVotes ~ distance + pctBlack", hale, family="quasibinomial")
final

# %% [markdown]
# For an interval, take the estimate plus or minus $t$ times the new standard error, and exponentiate.
# `method="wald"` does that.

# %%
lk.odds_ratios(final, per={"pctBlack": 10}, method="wald").drop("Intercept")


# %% tags=["hide-input"]
# Draw the picture.
def draw_intervals(fits):
    """For each predictor, a panel with the odds ratio and its interval under each of the fits."""
    fig, axes = plt.subplots(2, 1, figsize=(6, 2.4 + 0.8 * len(fits)), sharex=True, layout="constrained")
    titles = {"distance": "One more mile", "pctBlack": "Ten more points of pctBlack"}
    for ax, (term, title) in zip(axes, titles.items(), strict=True):
        for place, (name, fit) in enumerate(fits.items()):
            row = lk.odds_ratios(fit, per={"pctBlack": 10}, method="wald").loc[term]
            ax.hlines(name, row["conf_low"], row["conf_high"], color=f"C{place}", linewidth=3)
            ax.plot(row["odds_ratio"], name, "o", color=f"C{place}")
        ax.axvline(1, color="black", linestyle="--", linewidth=1)
        ax.set_title(title, fontsize=13)
        ax.set(xscale="log", ylim=(len(fits) - 0.4, -0.6))
    ax.set_xticks([0.5, 0.7, 1, 1.4, 2], ["0.5", "0.7", "1", "1.4", "2"])
    ax.minorticks_off()
    ax.set(xlabel="Odds ratio for a Yes vote")
    return fig


lk.plot.describe(
    draw_intervals({"Binomial": additive, "Quasi-binomial": final}),
    "Both estimates stay put while their intervals grow. That for distance still excludes 1. "
    "That for pctBlack now reaches far to both sides of 1.",
)

# %% [markdown]
# We had counted 2,493 voters as independent witnesses. If neighbours vote together, they tell us far less.
# Our best estimates stay put, but their intervals become about eight times as wide: the standard errors are
# nearly seven times as large, and $t$ on only 8 df adds the rest. The association with distance survives. The
# striking finding about race does not.
#
# **Your turn.** The interaction lowered the deviance by 33, which chi-square would call overwhelming. Judge
# it properly, with
#
# $$F = \frac{\text{drop in deviance} \,/\, \text{coefficients added}}{\phi \text{ of the larger model}}.$$
#
# Store the statistic in `f_statistic`. A fit holds its `.deviance` and its `.dispersion`.

# %%
interaction_quasi = interaction.update(family="quasibinomial")
### BEGIN SOLUTION
f_statistic = (final.deviance - interaction_quasi.deviance) / 1 / interaction_quasi.dispersion
print(f"F = {f_statistic:.2f}")
lk.anova(final, interaction_quasi)
### END SOLUTION

# %%
drop = final.deviance - interaction_quasi.deviance
lk.key(
    "f_statistic",
    f_statistic,
    mistakes={
        "That is the drop in deviance. Now divide by the dispersion.": drop,
        "Take the dispersion from the larger model.": drop / final.dispersion,
        "For F, divide by the dispersion itself, not its root.": drop / np.sqrt(interaction_quasi.dispersion),
    },
)

# %% [markdown]
# <details><summary>Hint</summary>
#
# The smaller model is `final`, and the interaction adds one coefficient to it.
#
# </details>
#
# <details><summary>Answer</summary>
#
# ```python
# interaction_quasi = interaction.update(family="quasibinomial")
# f_statistic = (final.deviance - interaction_quasi.deviance) / 1 / interaction_quasi.dispersion
# print(f"F = {f_statistic:.2f}")
# lk.anova(final, interaction_quasi)
# ```
#
# $F = 0.64$ on 1 and 7 df, with $p = 0.45$. A useless term gives an $F$ of around 1, so we have no evidence
# of an interaction, and leave it out.
#
# </details>

# %% [markdown]
# ## 6. Does one town decide the answer?
#
# Wider intervals do not change which rows pull hardest on the estimates. Greensboro's residual, 5.7, was
# unremarkable in this company.
#
# **Predict.** If we refit without Greensboro, what happens to the odds ratio of 0.75 a mile?
#
# <details><summary>It moves a long way towards 1</summary>
#
# **Yes.** Greensboro is large, sits right on the line, and voted Yes almost to a man. It holds up the near
# end of the curve.
#
# </details>
#
# <details><summary>Very little, since it is not an outlier</summary>
#
# **No.** A residual is measured from the fitted curve. A row that is heavy enough drags the curve towards
# itself, and so hides its own residual.
#
# </details>
#
# <details><summary>It moves a long way towards 0</summary>
#
# **No.** That would be a steeper fall. But Greensboro is the strongest Yes at the shortest distance, so it is
# what makes the fall steep.
#
# </details>

# %%
others = hale.drop("Greensboro")
without = final.update(data=others)
lk.odds_ratios(without, per={"pctBlack": 10}, method="wald").drop("Intercept")

# %% tags=["hide-input"]
# Draw the picture.
lk.plot.describe(
    draw_intervals({"All 11": final, "No Greensboro": without}),
    "Without Greensboro the odds ratio for a mile moves towards 1 and its interval includes 1. "
    "That for pctBlack crosses to the other side of 1, with an interval as wide as before.",
)

# %% [markdown]
# The odds ratio for a mile goes from 0.75 to 0.91, and its interval now includes 1. The estimate for race
# changes direction: the puzzling reversal in step 3 came from this one town, which voted Yes overwhelmingly
# with a smaller Black share than the other communities near the line.
#
# **Decide.** What do you do about Greensboro?
#
# <details><summary>Remove it, and report the other ten</summary>
#
# **No.** Nothing suggests that its count is wrong, and it cast most of the county's votes. Being influential
# is not a fault in a row.
#
# </details>
#
# <details><summary>Keep it, and report only the fit to all 11</summary>
#
# **No.** Keeping it is right. But your reader would then believe that the whole county shows what depends on
# one town.
#
# </details>
#
# <details><summary>Keep it, and report both fits</summary>
#
# **Yes.** The fit to all the data is the result, and how much it owes to one town is part of that result.
#
# </details>

# %% [markdown]
# ## 7. Tell the historian
#
# Here is the road that we took.
#
# | We asked | With | And found |
# |---|---|---|
# | Does race add to distance? | Wald and drop-in-deviance tests | Apparently yes |
# | Can we trust those tests? | The deviance against its df | No: 307 on 8 df |
# | Why not? | Extra terms, residuals and refits | Perhaps a bend, and far too much scatter everywhere |
# | What survives? | The quasi-binomial model | Distance, but not race |
# | Does one row decide it? | A refit without Greensboro | Without it, the fall is gentler and uncertain |
#
# **Decide.** Which sentence about race may the historian print?
#
# <details><summary>"These returns cannot tell us whether racial make-up mattered."</summary>
#
# **Yes.** With 11 communities that scatter so much, the interval is too wide to settle even the direction.
#
# </details>
#
# <details><summary>"Race made no difference to the vote."</summary>
#
# **No.** The interval for ten points runs from 0.48 to 1.60. It allows no difference, but also a large one in
# either direction.
#
# </details>
#
# <details><summary>"Black voters were a little less keen on the railroad than white voters."</summary>
#
# **No.** The interval does not support even that direction. And our rows are communities: nothing in them
# says *which* residents cast the Yes votes. To read individuals' behaviour from the totals of their groups is
# the **ecological fallacy**.
#
# </details>
#
# **Your turn.** Write the historian four or five sentences. Give the answer, its size and uncertainty, how
# you allowed for the poor fit, and what the data cannot show. Then compare.
#
# <details><summary>One good answer</summary>
#
# > In 11 communities of Hale County, support for the railroad was strongest near the proposed line. Among
# > communities of the same racial make-up, the odds of a Yes vote were about a quarter lower for each mile
# > (odds ratio 0.75, 95% interval 0.61 to 0.91). Communities differed far more than independent voters would,
# > so we used a quasi-binomial model, with a dispersion of 45. The figure is a rough summary: the fall seems
# > to level off after about seven miles, and without Greensboro it is smaller and uncertain (0.91, 0.76 to
# > 1.10). The returns cannot tell us whether racial make-up mattered (0.88 for ten percentage points, 0.48 to
# > 1.60). Nor do they prove that nearness won votes, since the line may have been routed through the places
# > that wanted it.
#
# Did you say *odds*, and not "support fell by a quarter"? Did you give the wide interval, and mention
# Greensboro?
#
# </details>

# %% [markdown]
# ## What to remember
#
# - Compare the deviance with its df before you believe a test on counts.
# - If it is far too large, look for a missing term, then for an outlier, and then allow for overdispersion.
# - The quasi-binomial model keeps the estimates, and multiplies their standard errors by $\sqrt{\phi}$.
# - A heavy row can hide its own residual. Refit without it, and report what changes.
#
# Practise on another election with
# [Obama and McCain in Minnesota](../06-extensions/exercises/05-minnesota.ipynb). Next:
# [Which teenagers are trying to lose weight?](05-youth-risk.ipynb)

# %% [markdown]
# ## Optional: more models for these votes
#
# This section is for readers of Roback and Legler, whose section 6.5 analyses the same data, and for anyone
# who wants to press the conclusion harder.
#
# **Both predictors in one plot.** Every community in favour was more than half Black, and every one opposed
# lay at least seven miles from the line.

# %%
import seaborn as sns

majority = np.where(hale["pctYes"] > 50, "In favour", "Opposed")
ax = sns.scatterplot(hale, x="distance", y="pctBlack", hue=majority, style=majority, s=90)
ax.set(xlabel="Distance from the line (miles)", ylabel="Black residents (%)")
lk.plot.describe(ax, "The communities in favour are mostly near the line, and all are over half Black.")

# %% [markdown]
# **The bend.** Does the squared term survive the allowance for overdispersion?

# %%
curved_quasi = curved.update(family="quasibinomial")
lk.tidy(curved_quasi)

# %% [markdown]
# Just, with $p = 0.044$. But we chose it after seeing the 11 points, and it has support rising again at long
# distances, towards Carthage. So we kept the straight line as our summary, and mentioned the bend. Race is
# still undecided.
#
# **The interaction.** Under the binomial model, the slope of `pctBlack` seems to reverse with distance: one
# more point multiplies the odds by 0.937 beside the line, and by 1.016 at 15 miles. Under the quasi-binomial
# model no term is clearly different from zero.

# %%
miles = pd.Series({0: 0, 15: 15}).rename_axis("distance")
slopes = interaction.coef["pctBlack"] + miles * interaction.coef["distance:pctBlack"]
np.exp(slopes).round(3)

# %%
lk.tidy(interaction_quasi)

# %% [markdown]
# **Profile intervals** for the final model tell the same story as our Wald ones. R prints narrower ones,
# because it treats the dispersion as known; `cutoff="normal"` gives those.

# %%
lk.odds_ratios(final).drop("Intercept")

# %% [markdown]
# **Greensboro's weight.** [Leverage](../../book/glossary.md#leverage) (`hat`) and
# [Cook's distance](../../book/glossary.md#cooks-distance) pick out the town that its residual hid. It has 120
# times Cederville's votes, and about 18 times its weight in the fit, which is $m\hat p(1 - \hat p)$ for $m$
# votes. One dispersion for all rows leaves that ratio as it is. A [random
# intercept](../10-going-further/02-random-intercepts.ipynb) for each community would even it out, and the R
# code below fits one.

# %%
rows = lk.augment(additive)
rows["weight"] = rows["NumVotes"] * rows["fitted"] * (1 - rows["fitted"])
rows.loc[["Greensboro", "Carthage", "Cederville"], ["resid_deviance", "hat", "cooks_d", "weight"]]

# %% [markdown]
# The county had a twelfth community, Pickens Mill, which is left out because its `pctBlack` is missing.
# `lk.load("hale", part="all")` includes it.
#
# <details><summary>The same in R and in statsmodels</summary>
#
# ```r
# additive <- glm(cbind(YesVotes, NumVotes - YesVotes) ~ distance + pctBlack, family = binomial, data = hale)
# max(cooks.distance(additive))
# final <- update(additive, family = quasibinomial)
# exp(confint(final))
# coef(summary(update(final, data = others)))
# hale$id <- factor(seq_len(nrow(hale)))
# mixed <- lme4::glmer(update(formula(additive), ~ distance + I(pctBlack / 10) + (1 | id)), hale, binomial)
# coef(summary(mixed))
# ```
#
# ```python
# import statsmodels.api as sm
# import statsmodels.formula.api as smf
#
# for table in [hale, others]:
#     model = smf.glm(
#         "I(pctYes / 100) ~ distance + pctBlack", table, family=sm.families.Binomial(), var_weights=table["NumVotes"]
#     )
#     print(model.fit(scale="X2", use_t=True).summary().tables[1])
# ```
#
# </details>

# %%
in_favour = hale["pctYes"] > 50
lk.published(
    "hale-eda",
    n_obs=len(hale),
    yes_pct=[hale["pctYes"], 100 * hale["YesVotes"].sum() / hale["NumVotes"].sum()],
    min_black_in_favor_pct=hale.loc[in_favour, "pctBlack"].min(),
    min_distance_opposed=hale.loc[~in_favour, "distance"].min(),
    correlation=hale[["distance", "pctBlack"]].corr(),
)

# %%
lk.published("hale-distance", distance_only)
lk.published("hale-distance-black", additive)
lk.published("hale-distance-black-per10", additive)
lk.published("hale-distance-vs-distance-black", distance_only, additive)
lk.published("hale-interaction", interaction)
lk.published("hale-interaction-slopes", estimate=slopes)
lk.published("hale-distance-black-vs-interaction", additive, interaction)
lk.published("hale-interaction-quasi", interaction_quasi)
lk.published("hale-distance-black-quasi", final)
