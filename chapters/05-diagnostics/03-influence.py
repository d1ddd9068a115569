# %% [markdown]
# # Influence
#
# Take one deep breath, and the blood vessels in your fingers may briefly tighten. Finney (1947) analysed 39 trials of
# this reflex. Each records the `Volume` of air breathed in, the `Rate` of breathing it, and whether the vessels
# constricted (`Y`). Is there a sharp boundary between breaths that trigger the reflex and breaths that do not, or a
# gradual one?
#
# With only 39 rows, we should also ask whether the answer rests on all of them, or on just a few.

# %%
import matplotlib.pyplot as plt
import pandas as pd
import seaborn as sns

import labkit as lk

lk.plot.use_style()
breaths = lk.load("vasoconstriction")

# %% tags=["hide-input"]
# Draw the picture
_, ax = plt.subplots(figsize=(5, 4))
sns.scatterplot(breaths, x="Volume", y="Rate", hue="Y", style="Y", s=60, ax=ax)
for row, offset in {3: (-22, -22), 17: (-12, -24), 30: (10, 14), 31: (14, 10)}.items():
    place = breaths.loc[row, ["Volume", "Rate"]]
    ax.annotate(row, place, offset, textcoords="offset points", size=12, arrowprops={"arrowstyle": "-"})
ax.set(xlabel="Volume (litres)", ylabel="Rate (litres a second)")
ax.legend(title="Constricted")
lk.plot.describe(
    ax,
    "Large or fast breaths constrict the vessels. Rows 3 and 17 do so among others that do not. "
    "Row 30 is a large, slow breath that does, and row 31 a very slow one that does not.",
)

# %% [markdown]
# Big, fast breaths trigger the reflex (crosses), and small, slow ones do not (dots). The boundary curves as if volume
# *times* rate were what counted. Logarithms turn multiplying into adding, so we take the log of each.

# %%
fit = lk.glm("Y ~ log(Volume) + log(Rate)", breaths)
lk.tidy(fit)

# %% [markdown]
# Both slopes are near 5. The steeper they are, the sharper the boundary.
#
# ## Leave one out
#
# A row has **influence** if the fit would be noticeably different without it. We can simply try.
#
# **Predict.** Find the numbered rows in the picture. Leaving out which one will change the slope for volume most?
#
# <details><summary>Row 31, by far the slowest breath</summary>
#
# **No.** It is the most unusual row, and that makes it a natural suspect. But nobody expects so slow a breath to
# trigger the reflex, and it did not. It tells the model nothing new.
#
# </details>
#
# <details><summary>Row 3, a small breath that triggered the reflex</summary>
#
# **Yes.** It is a cross among the dots. A sharp boundary would make it almost impossible, so it forces the model to
# keep the boundary blurred.
#
# </details>
#
# <details><summary>Row 30, a large breath with few others near it</summary>
#
# **No.** A lonely row does have the chance to pull the fit. But this one did what the other rows predict, so it has
# no reason to pull.
#
# </details>
#
# Fit the model 39 times, leaving out a different row each time.

# %%
slopes = pd.Series(0.0, index=breaths.index)
for row in breaths.index:
    without = fit.update(data=breaths.drop(row))
    slopes[row] = without.coef["log(Volume)"]
slopes[[3, 17, 30, 31]].round(1)

# %% tags=["hide-input"]
# Draw the picture
_, ax = plt.subplots(figsize=(5, 3.2))
ax.vlines(slopes.index, fit.coef["log(Volume)"], slopes)
ax.plot(slopes, "o")
ax.axhline(fit.coef["log(Volume)"], color="grey")
ax.set(xlabel="Row left out", ylabel="Slope for log volume")
lk.plot.describe(ax, "The slope stays near 5 whichever row is left out, except for rows 3 and 17.")

# %% [markdown]
# For 37 of the rows, the slope hardly notices. Without row 3 it jumps from 5.2 to 8.5, and without row 17 to 7.7.
#
# ## What lets one row move a fit?
#
# Think of a seesaw. To tip it, you must push, and it helps to sit far from the middle.
#
# - The push is the row's [residual](02-residuals.ipynb): how much its outcome surprises the model.
# - The seat is its **leverage**: how strongly the fit would follow that row, wherever it pushed. Leverage is usually
#   high when few other rows have predictors like its own.
#
# The explorer uses volume alone, and adds one invented trial, the diamond. Watch the curve.

# %%
lk.explore.influence(position=3.5, outcome=0)

# %% [markdown]
# A huge breath with no reflex is both far out and surprising, and it drags the slope from 1.34 down to 0.784. Now
# take away one ingredient at a time.
#
# 1. Switch the outcome to 1. The trial is as far out as before but no longer surprising, and the curve hardly moves.
# 2. Slide it in among the others, a little above one litre. There it barely tilts the curve, whichever outcome it
#    has.
#
# ## Measuring it without refitting
#
# Refitting for every row is slow in a large study. `lk.augment` gives three measures from the one fit: the Pearson
# residual, the leverage (under its other name, `hat`), and **Cook's distance**, which combines the two to estimate
# how far the coefficients would move without the row.

# %%
rows = lk.augment(fit)
rows.loc[[3, 17, 30, 31], ["Y", "fitted", "resid_pearson", "hat", "cooks_d"]].round(3)

# %% [markdown]
# Leverages lie between 0 and 1, and add up to the number of coefficients. So their mean here is 3/39, or 0.077, and
# anything over twice the mean is commonly called high. <!-- computed: 3 / 39 -->
#
# - **Rows 3 and 17** have ordinary leverage and large residuals. Their Cook's distances are the largest by far.
# - **Row 30** has high leverage but a small residual, and so little influence.
# - **Row 31** has almost no leverage, although it is far out. This is where logistic regression differs from least
#   squares. Where the fitted probability is nearly 0 or 1 the curve is flat, and a row that agrees with it counts for
#   almost nothing.
#
# With $r$ for the Pearson residual and $h$ for the leverage, Cook's distance is
#
# $$C = \frac{r^2}{\text{number of coefficients}} \times \frac{h}{(1 - h)^2}.$$
#
# The first part is the push, and the second is the seat. For row 3:

# %%
push = 3.518**2 / 3
seat = 0.087 / (1 - 0.087) ** 2
print(f"{push * seat:.2f}")

# %% [markdown]
# **Your turn.** Imagine a row as surprising as row 3, with the leverage of row 30. Store its Cook's distance in
# `worst_case`.

# %%
### BEGIN SOLUTION
worst_case = push * 0.246 / (1 - 0.246) ** 2
### END SOLUTION

# %%
lk.key(
    "worst_case",
    worst_case,
    mistakes={
        "The bottom of the leverage part is squared.": push * 0.246 / (1 - 0.246),
        "The leverage part is h / (1 - h)**2, not h alone.": push * 0.246,
        "That is row 3 as it stands. Change the leverage to row 30's.": push * seat,
    },
)

# %% [markdown]
# <details><summary>Hint</summary>
#
# Keep `push`. Work out a new `seat` from the `hat` column of row 30.
#
# </details>
#
# <details><summary>Answer</summary>
#
# ```python
# worst_case = push * 0.246 / (1 - 0.246) ** 2
# ```
#
# It is about 1.8, four times that of row 3. Surprise and leverage multiply each other.
# <!-- computed: 3.518**2 / 3 * 0.246 / (1 - 0.246)**2 -->
#
# </details>
#
# One plot shows all three measures for every row. Its vertical axis is the **standardised residual**: the deviance
# residual divided by $\sqrt{1 - h}$, because a row with high leverage draws the fit towards itself and so shrinks its
# own residual.

# %%
lk.plot.influence(fit, n=2)

# %% [markdown]
# Look for bubbles that stand apart from the rest, as our two do. You may meet a rule that only distances above 1
# matter. It would have missed both.
#
# > **A common slip.** "Its residual is small, so it has no influence." Suppose that each row is a town, and one town
# > supplies most of the trials. Its leverage can be near 1, and then the curve passes close to it whatever the others
# > say. Its residual is small *because* it is in control. Refit without it.
#
# <details><summary>Optional: the formula for leverage</summary>
#
# A row of $m_i$ trials has the weight $w_i = m_i \hat p_i (1 - \hat p_i)$. Its leverage is that weight times the
# variance of its fitted log odds:
#
# $$h_i = w_i \, x_i^\top V x_i.$$
#
# Here $x_i$ holds a 1 for the intercept and then the row's predictors, and $V$ is the covariance matrix of the
# coefficients, `fit.cov`. The variance is large where other rows are scarce. The weight is large for many trials, and
# vanishes as $\hat p_i$ nears 0 or 1.
#
# ```python
# import numpy as np
#
# X = np.column_stack([np.ones(len(breaths)), np.log(breaths[["Volume", "Rate"]])])
# weight = rows["fitted"] * (1 - rows["fitted"])
# weight * np.diag(X @ fit.cov.to_numpy() @ X.T)
# ```
#
# </details>
#
# ## Two at once
#
# Leaving out either suspect raised the slope by about 3. Cook's distance, too, takes one row at a time.
#
# **Predict.** What will the slope for volume be without both?
#
# <details><summary>About 8, as it is without either one</summary>
#
# **No.** That would be so if the second row added nothing to the first. But when one is gone, the other is still
# there to keep the boundary blurred.
#
# </details>
#
# <details><summary>About 11, since the two changes add up</summary>
#
# **No.** Small changes do roughly add. These two rows sit side by side, though, and each covers for the other's
# absence.
#
# </details>
#
# <details><summary>Far more than the two changes together</summary>
#
# **Yes.** While either remains, the boundary cannot be sharp. Remove both, and almost nothing holds the slope back.
#
# </details>

# %%
neither = fit.update(data=breaths.drop([3, 17]))
neither.coef.round(1)

# %% tags=["hide-input"]
# Draw the picture
_, ax = plt.subplots(figsize=(5, 3.6))
lk.plot.curve(fit, at={"Rate": 1.5}, points=False, band=False, label="All rows", ax=ax)
lk.plot.curve(neither, at={"Rate": 1.5}, points=False, band=False, label="Without rows 3 and 17", ax=ax)
ax.set(xlabel="Volume (litres)", ylabel="Probability of constriction")
lk.plot.describe(ax, "With all rows the curve rises gradually. Without rows 3 and 17 it is almost a step.")

# %% [markdown]
# The slope leaps to 39.5, and the outcomes are close to [separated](../04-inference/04-separation.ipynb). Each row
# hid the importance of the other, which is called **masking**. Both fits agree that bigger breaths trigger the reflex
# more often. But on our question they disagree entirely: one shows a gradual rise, the other nearly a step.
#
# ## What to do about it
#
# When rows are influential, take these steps in order.
#
# 1. **Go back to the records.** Correct a copying mistake. Remove a row that never belonged in the study, and say so.
# 2. **Suspect the model.** A missed bend or predictor can make sound rows look odd.
# 3. **Otherwise keep the rows**, and report what changes without them.
#
# **Your turn.** You check the laboratory's records, and both trials were carried out and written down correctly. What
# should the report show? Set `decision` to `"all rows"`, `"without them"` or `"both fits"`.

# %%
### BEGIN SOLUTION
decision = "both fits"
### END SOLUTION

# %%
lk.key(
    "decision",
    decision,
    among=["all rows", "without them", "both fits"],
    mistakes={
        "Keeping them is right. But would a reader then know how much rests on two trials?": "all rows",
        "They really happened. Deleting what surprises a model makes it look surer than it is.": "without them",
    },
)

# %% [markdown]
# <details><summary>Hint</summary>
#
# Is there any reason to doubt the two rows, other than that the model dislikes them? And what would you want to be
# told, as a reader?
#
# </details>
#
# <details><summary>Answer</summary>
#
# ```python
# decision = "both fits"
# ```
#
# The fit to all the rows is the main result. The other shows how fragile it is. So we might write:
#
# > Constriction was more likely after larger and faster breaths. How abruptly it sets in is poorly determined: the
# > slope for log volume was 5.2, but 39.5 without two trials in which a small breath produced the reflex.
#
# </details>
#
# ## What to remember
#
# - Influence comes from a residual and leverage together. Cook's distance combines them.
# - Refit without the suspects, singly and together, and see whether your conclusion changes.
# - Influence is a reason to check a row and to report it. Deleting it needs a reason from outside the fit.
#
# <details><summary>The same in R and in statsmodels</summary>
#
# R counts rows from 1, so our rows 3 and 17 are its 4 and 18.
#
# ```r
# fit <- glm(Y ~ log(Volume) + log(Rate), family = binomial, data = breaths)
# cbind(rstandard(fit), hatvalues(fit), cooks.distance(fit))[c(4, 18, 31, 32), ]
# coef(update(fit, subset = -4))
# ```
#
# ```python
# import statsmodels.api as sm
# import statsmodels.formula.api as smf
#
# result = smf.glm("Y ~ np.log(Volume) + np.log(Rate)", breaths, family=sm.families.Binomial()).fit()
# result.get_influence().summary_frame()[["standard_resid", "hat_diag", "cooks_d"]]
# ```
#
# statsmodels standardises the Pearson residual, where R and labkit standardise the deviance residual.
#
# </details>
#
# Try the exercise [One odd patient](exercises/02-one-odd-patient.ipynb). Next: [Collinearity](04-collinearity.ipynb).
