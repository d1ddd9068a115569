# %% [markdown]
# # Thresholds and ROC curves
#
# A clinic can offer some of its patients a programme to prevent heart disease. Our model gives each man a
# probability, but an invitation is either sent or not. Who should get one?
#
# We keep the five-predictor model of the men studied by Rosenman and colleagues (1964), and use
# [cross-validated](01-held-out-data.ipynb) probabilities throughout.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import labkit as lk

lk.plot.use_style()
wcgs = lk.load("wcgs").dropna(subset="chol")

# %%
fit = lk.glm("chd69 ~ age + chol + bmi + smoke + typeA", wcgs)
risk = lk.cross_validate(fit, seed=1)
ill = wcgs["chd69"] == "Yes"
print(f"{ill.sum()} of {len(ill):,} men fell ill")

# %% [markdown]
# ## The obvious rule
#
# We *flag* a man if his probability reaches some **threshold**. Most software uses one half unless told otherwise.
# The share of men about whom a rule is right is its **accuracy**.

# %%
flagged = risk >= 0.5
print(f"accuracy {(flagged == ill).mean():.0%}")

# %% [markdown]
# **Predict.** The rule gives the right answer for 92% of the men. Of the 257 who fell ill, how many did it flag?
#
# <details><summary>Hardly any</summary>
#
# **Yes.** About 92% of the men stayed well, so a rule that flags nobody is that accurate too. Almost no man has a
# risk above one half.
#
# </details>
#
# <details><summary>About half</summary>
#
# **No.** A threshold of one half does not catch half the cases. It catches those whose risk is above one half.
#
# </details>
#
# <details><summary>About nine in ten</summary>
#
# **No.** Accuracy sounds as if it promised that. But it counts all the men together, and the healthy outnumber the
# ill by eleven to one.
#
# </details>

# %%
pd.crosstab(ill, flagged, rownames=["fell ill"], colnames=["flagged"])

# %% [markdown]
# This is a **confusion table**, and it shows that the rule is useless. When an event is rare, accuracy mostly
# measures how rare it is.
#
# The threshold is at fault. A doctor would worry long before heart disease was more likely than not. Try one chance
# in ten.

# %%
flagged = risk >= 0.1
pd.crosstab(ill, flagged, rownames=["fell ill"], colnames=["flagged"])

# %% [markdown]
# ## Two kinds of mistake
#
# Now we catch 156 of the men who fell ill (**true positives**), and miss 101 (**false negatives**). The price is 724
# false alarms (**false positives**), while 2,161 men are rightly left alone (**true negatives**).
#
# Three shares sum this up. They differ in whom they are shares *of*.
#
# - **Sensitivity**, or recall: of the men who fell ill, the share who were flagged.
# - **Specificity**: of the men who stayed well, the share who were not flagged.
# - **Precision**, or positive predictive value: of the men who were flagged, the share who fell ill.

# %%
print(f"sensitivity {156 / (156 + 101):.2f}")
print(f"specificity {2161 / (2161 + 724):.2f}")

# %% [markdown]
# The rule catches 61% of the ill, and clears 75% of the healthy.
#
# **Your turn.** A man opens his invitation and asks, "So how likely am I to fall ill?" Answer for the flagged men as
# a group, from the table. Store the share in `invited_risk`.

# %%
### BEGIN SOLUTION
invited_risk = 156 / (156 + 724)
### END SOLUTION

# %%
lk.key(
    "invited_risk",
    invited_risk,
    kind="probability",
    mistakes={
        "That is the share of the ill who are flagged. He wants the share of the flagged who fall ill.": 156
        / 257,
        "That is a share of all the men. He is one of those who were flagged.": 156 / len(ill),
    },
)

# %% [markdown]
# <details><summary>Hint</summary>
#
# He knows that he was flagged, so look only at that column of the table.
#
# </details>
#
# <details><summary>Answer</summary>
#
# ```python
# invited_risk = 156 / (156 + 724)
# ```
#
# This is the precision, and it is only 18%. A quarter of the many healthy men is far more people than 61% of the few
# ill ones. Where the disease is rarer, the same sensitivity and specificity give a lower precision still.
#
# </details>
#
# ## Every threshold at once
#
# The histograms below show the probabilities given to the men who fell ill and to those who did not. Move the
# threshold, and try to make both kinds of mistake rare. We come to the curve beside them next.

# %%
lk.explore.threshold(fit, risk, threshold=0.15)

# %% [markdown]
# It cannot be done, because the histograms overlap. Lowering the threshold catches more cases and raises more false
# alarms.
#
# The **ROC curve** records that trade (the letters stand for receiver operating characteristic, a name from radar).
# Each threshold gives one point: across is the share of healthy men who are flagged, which is 1 − specificity, and up
# is the sensitivity. Flagging men at random would follow the diagonal. A perfect model would reach the top left
# corner.

# %%
age_only = fit.update("chd69 ~ age")
ax = lk.plot.roc(fit, risk, label="five predictors")
lk.plot.roc(age_only, lk.cross_validate(age_only, seed=1), label="age alone", ax=ax)

# %% [markdown]
# If we accept flagging a quarter of the healthy men, age alone catches about four cases in ten, and the full model
# six.
#
# The **area under the curve**, or AUC, has a plain meaning. Draw one man who fell ill and one who did not. The AUC is
# the chance that the first was given the higher probability, with ties counting half. Try it on many random pairs.

# %%
rng = np.random.default_rng(1)
ill_men = rng.choice(risk[ill], 100_000)
well_men = rng.choice(risk[~ill], 100_000)  # ~ means "not"
print(f"in the right order: {(ill_men > well_men).mean():.3f}")

# %% [markdown]
# That is the area in the legend, give or take the luck of the draw. The model puts nearly three pairs in four in the
# right order, where a coin would manage half. This ability to rank is called **discrimination**.
#
# > **A common slip.** "We lowered the threshold, and that improved the AUC." It cannot. The AUC describes the whole
# > curve, and a new threshold only moves you along it.
#
# ## Let the costs choose
#
# Which point on the curve should the clinic take? That depends on how bad each mistake is, and no data set can tell
# us. Suppose that the clinic judges one missed case to be as bad as nine needless invitations.
#
# Think of 100 men who each have a risk of one in five, so that about 20 will fall ill.
#
# - Leave them all alone, and we miss 20 cases, at a cost of $20 \times 9 = 180$.
# - Flag them all, and we raise 80 false alarms, at a cost of 80.
#
# So men at that risk should be flagged. At a risk of one in ten, the two costs are $10 \times 9$ and 90, which is a
# tie. Below that, flagging costs more. The threshold belongs at the tie, and in general that is
#
# $$\frac{\text{cost of a false alarm}}{\text{cost of a false alarm} + \text{cost of a miss}}.$$
#
# We found it without any data. To check it, add up the cost of the mistakes that each threshold makes on our men.


# %%
def cost(threshold):
    misses = (ill & (risk < threshold)).sum()
    false_alarms = (~ill & (risk >= threshold)).sum()
    return 9 * misses + false_alarms


pd.Series({"flag everyone": cost(0), "0.1": cost(0.1), "0.5": cost(0.5), "flag nobody": cost(1)})

# %% tags=["hide-input"]
# Draw the cost of every threshold
thresholds = np.arange(51) / 100
_, ax = plt.subplots(figsize=(5, 3.4))
ax.plot(thresholds, [cost(threshold) for threshold in thresholds])
ax.axvline(0.1, color="C1", linestyle="--")
ax.set(xlabel="Threshold (probability)", ylabel="Total cost (in false alarms)")
lk.plot.describe(
    ax, "Total cost falls steeply to a minimum near a threshold of 0.1, then rises and levels off."
)

# %% [markdown]
# The cost is lowest near the dashed line, where the formula put the threshold. One half is right only when the two
# mistakes cost the same, and here it is hardly better than having no model.
#
# **Your turn.** The programme is replaced by a cheap leaflet, and a miss is now 24 times as bad as a false alarm.
# Store the new threshold in `leaflet_threshold`, and the sensitivity that it gives on our men in
# `leaflet_sensitivity`.

# %%
### BEGIN SOLUTION
leaflet_threshold = 1 / (1 + 24)
leaflet_sensitivity = (risk[ill] >= leaflet_threshold).mean()
### END SOLUTION

# %%
lk.key(
    "leaflet_threshold",
    leaflet_threshold,
    mistakes={
        "The false alarm's cost goes on top. Dearer misses should lower the threshold.": 24 / 25,
        "The bottom of the fraction is the sum of both costs.": 1 / 24,
    },
)
lk.key(
    "leaflet_sensitivity",
    leaflet_sensitivity,
    mistakes={
        "That is the share of all the men who are flagged. Look only at those who fell ill.": (
            risk >= leaflet_threshold
        ).mean(),
        "That is the precision. Sensitivity is a share of those who fell ill.": ill[
            risk >= leaflet_threshold
        ].mean(),
    },
)

# %% [markdown]
# <details><summary>Hint</summary>
#
# Let a false alarm cost 1. Then `risk[ill]` holds the probabilities of the men who fell ill: what share reach the
# threshold?
#
# </details>
#
# <details><summary>Answer</summary>
#
# ```python
# leaflet_threshold = 1 / (1 + 24)
# leaflet_sensitivity = (risk[ill] >= leaflet_threshold).mean()
# ```
#
# The threshold is one in 25, and it catches about nine cases in ten. Most healthy men get a leaflet too, which is
# fine if leaflets are cheap.
#
# </details>
#
# Notice that the rare outcome needed no special treatment in the fit. You may be advised to "balance" such data by
# discarding non-events. Choosing the threshold does that job, and the next lesson shows the harm that balancing does.
#
# ## What to remember
#
# - The model gives probabilities. The threshold is a separate decision, and should come from the costs of the
#   mistakes.
# - With a rare event, accuracy misleads. Report sensitivity, specificity and precision at a stated threshold.
# - The ROC curve shows every threshold. Its area measures how well the model ranks events above non-events.
#
# <details><summary>The same in R and in statsmodels</summary>
#
# For brevity these use the fitted values, which are a little more optimistic than cross-validated ones.
#
# ```r
# model <- chd69 ~ age + chol + bmi + smoke + typeA
# fit <- glm(model, data = wcgs, family = binomial)
# table(ill = fit$y, flagged = fitted(fit) >= 0.1)
# pROC::auc(fit$y, fitted(fit), direction = "<", quiet = TRUE)
# ```
#
# ```python
# import statsmodels.formula.api as smf
# from sklearn.metrics import roc_auc_score
#
# coded = fit.data.assign(ill=ill.astype(int))
# result = smf.logit("ill ~ age + chol + bmi + smoke + typeA", coded).fit(disp=False)
# result.pred_table(threshold=0.1), roc_auc_score(ill, result.predict())
# ```
#
# </details>
#
# Set a threshold of your own in [Screening](exercises/02-screening.ipynb). Our formula for it assumed that the
# probabilities are accurate, and [Calibration](03-calibration.ipynb) checks that.
