# %% [markdown]
# # Matched sets
#
# Are women who have had a miscarriage more likely to become infertile? Trichopoulos and colleagues (1976) found 83
# infertile women, the **cases**. For each they sought two **controls**: women who were not infertile, and had the
# same age, parity (roughly, the number of earlier pregnancies) and education. A case and her controls make a
# **matched set**.
#
# Matching makes the comparison fair, but it needs an analysis of its own. You need
# [odds ratios](../01-odds/03-odds-ratios.ipynb) and [likelihood](../02-model/02-likelihood.ipynb).

# %%
import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from formulaic import model_matrix
from statsmodels.discrete.conditional_models import ConditionalLogit

import labkit as lk

infert = lk.load("infert")
infert.loc[infert["stratum"] == 3, "education":"stratum"]

# %% [markdown]
# That is one set, and `stratum` is its number. `spontaneous` counts miscarriages and `induced` counts abortions, each
# up to 2, which stands for two or more.
#
# ## Two answers from what we know
#
# We could ignore the sets. Or we could adjust for them as for any factor, with an
# [indicator](../../book/glossary.md#indicator) for each. labkit refuses that second model, so we ask statsmodels,
# where `C(...)` marks a factor.

# %%
ignored = lk.glm("case ~ spontaneous + induced", infert)
indicators = smf.logit("case ~ spontaneous + induced + C(stratum)", infert).fit(disp=False)
answers = pd.Series(
    {"sets ignored": ignored.coef["spontaneous"], "indicators": indicators.params["spontaneous"]}
)
np.exp(answers).round(1)

# %% [markdown]
# Does a miscarriage multiply the odds by 3.3, or by 25.3? Both are wrong.
#
# The first forgets how the controls were chosen. They were picked to resemble the cases, and women of the same age
# and parity tend to have similar histories. So the two groups look too alike, and the odds ratio is pulled towards 1.
# To see what is wrong with the second, we take a problem small enough to do by hand.
#
# ## Pairs, by hand
#
# Keep one control for each case, and ask only whether a woman ever miscarried. This table counts *pairs*.

# %%
pairs = infert.groupby(["stratum", "case"]).head(1)
pairs = pairs.assign(miscarried=(pairs["spontaneous"] > 0).astype(int))
side_by_side = pairs.pivot(index="stratum", columns="case", values="miscarried")
counts = pd.crosstab(
    side_by_side[1], side_by_side[0], rownames=["case miscarried"], colnames=["control miscarried"]
)
counts

# %% [markdown]
# Where both women miscarried, or neither did, the pair cannot tell us whether miscarriage marks out the case. Only
# the pairs that differ count. If miscarriage made no difference, they would split about evenly. In fact the case was
# the one who had miscarried in 38 pairs, and the control in 8. The ratio of those two counts estimates the odds
# ratio.
#
# **Predict.** Now we give each pair an indicator, in an ordinary logistic regression. How will its odds ratio compare
# with 38/8?
#
# <details><summary>It will be the same</summary>
#
# **No.** With a few large groups, indicators do adjust correctly. Here each one must be estimated from just two
# women.
#
# </details>
#
# <details><summary>It will be nearer to 1</summary>
#
# **No.** Many extra coefficients might seem to soak up the effect. In fact they let the model fit each pair too well,
# which exaggerates it.
#
# </details>
#
# <details><summary>It will be far larger</summary>
#
# **Yes.** It will be exactly the square. Overfitting makes coefficients too large, and here we have one coefficient
# for every two rows.
#
# </details>

# %%
by_pair = smf.logit("case ~ miscarried + C(stratum)", pairs).fit(disp=False)
by_hand, by_indicators = counts.loc[1, 0] / counts.loc[0, 1], np.exp(by_pair.params["miscarried"])
print(f"by hand {by_hand:.2f}, squared {by_hand**2:.2f}; indicators {by_indicators:.2f}")

# %% [markdown]
# Here is why. In a pair that differs, the pair's own intercept settles midway between the two women. If $\beta$ is
# the slope, the one who miscarried gets log odds of $+\beta/2$, and the other $-\beta/2$. The data say that the first
# is the case 38 times for every 8, so the fit makes $\beta/2 = \log(38/8)$. But $\log(38/8)$ is the right value for
# the whole of $\beta$, so the slope comes out twice too large. Twice the slope multiplies the odds by 38/8 twice
# over.
#
# More data would not help, because each new pair brings a new intercept. With larger sets the exaggeration is
# smaller, but with two controls it is still severe.
#
# ## Ask which one is the case
#
# The cure is to ask a question in which the intercepts play no part. *Given that exactly one woman in this set is a
# case, what is the chance that it is this one?* The answer is her share of the set's odds:
#
# $$P(\text{woman 1 is the case}) = \frac{\text{odds}_1}{\text{odds}_1 + \text{odds}_2 + \text{odds}_3}.$$
#
# <details><summary>Optional: why her share of the odds?</summary>
#
# Call the women's risks $p_1$, $p_2$ and $p_3$. They are independent, so the chance that woman 1 is a case and the
# other two are not is
#
# $$p_1 (1 - p_2)(1 - p_3).$$
#
# A risk is its odds times the chance of no event: $p_1 = \text{odds}_1 \times (1 - p_1)$. So that chance is
# $\text{odds}_1 \times N$, where $N = (1 - p_1)(1 - p_2)(1 - p_3)$ is the chance that nobody is a case. In the same
# way, the chance that only woman 2 is a case is $\text{odds}_2 \times N$, and that for woman 3 is
# $\text{odds}_3 \times N$.
#
# We know that one of these three things happened. So divide the first chance by the total of the three, and $N$
# cancels.
#
# </details>
#
# The set's intercept adds the same amount to all three log odds. That multiplies all three odds by the same number,
# so it cancels. Suppose that each miscarriage multiplies the odds by 3. In a set whose women had 1, 0 and 0
# miscarriages, the odds are as 3 to 1 to 1. The chance that the first is the case is 3/5.
#
# **Your turn.** Keep that odds ratio of 3. In another set the women had 2, 1 and 0 miscarriages. Store in `share` the
# chance that the first is the case.

# %%
### BEGIN SOLUTION
share = 3**2 / (3**2 + 3 + 1)
round(share, 2)
### END SOLUTION

# %%
lk.key(
    "share",
    share,
    kind="probability",
    mistakes={
        "Two miscarriages multiply the odds by 3 twice over. They do not double the 3.": 6 / 10,
        "That shares out the miscarriages. Turn each count into odds first.": 2 / 3,
        "With no miscarriage, the odds are multiplied by 1, not by 0.": 9 / 12,
        "Divide by the total of all three women, her own odds included.": 9 / 4,
    },
)

# %% [markdown]
# <details><summary>Hint</summary>
#
# Write down three odds, starting from 1 for the woman with no miscarriage.
#
# </details>
#
# <details><summary>Answer</summary>
#
# ```python
# share = 3**2 / (3**2 + 3 + 1)
# ```
#
# The odds are as 9 to 3 to 1, so the chance is 9/13, or 0.69.
#
# </details>

# %% [markdown]
# Multiply the real cases' shares over all 83 sets, and you have a likelihood. Finding its peak is **conditional
# logistic regression**. statsmodels takes the predictors as a [design matrix](../../book/glossary.md#design-matrix),
# with a column of numbers for each coefficient, and `model_matrix` makes one from the right side of a formula. It
# must have no intercept, since that has cancelled. Build it with one and then drop the column, so that any factor
# keeps its reference level. Only differences within a set count, so we measure each woman from the first of her set.
# The search called `"newton"` finds the peak more exactly than the default one.

# %%
used = infert[["case", "spontaneous", "induced", "stratum"]].dropna()  # It cannot deal with gaps.
text = dict.fromkeys(used.select_dtypes("string"), object)  # model_matrix misreads this type.
X = model_matrix("spontaneous + induced", used.astype(text)).drop(columns="Intercept")
X = X - X.groupby(used["stratum"], observed=True).transform("first")
if np.linalg.matrix_rank(X) < X.shape[1]:
    raise ValueError("A column of X never varies within a set, or repeats what the others say.")
conditional = ConditionalLogit(used["case"], X, groups=used["stratum"]).fit(method="newton")
ratios = conditional.conf_int().set_axis(["conf_low", "conf_high"], axis=1)
ratios.insert(0, "odds_ratio", conditional.params)
np.exp(ratios).round(1)

# %% [markdown]
# Among women of the same age, parity and education, and with as many abortions, each miscarriage multiplies the odds
# of infertility by about 7.3 (95% interval 3.7 to 14.5). That lies between our two wrong answers. It is an
# association in one old study: the same illness may cause both a miscarriage and infertility.
#
# ## What about age?
#
# **Predict.** A colleague asks us to add `age` to this model. What will we learn about age?
#
# <details><summary>Its effect, free of confounding</summary>
#
# **No.** Matching removes age as a confounder of the *other* predictors. It does so by making age the same throughout
# a set.
#
# </details>
#
# <details><summary>Nothing at all</summary>
#
# **Yes.** Age is the same for all the women of a set. It multiplies all their odds alike, and cancels just as the
# intercept does.
#
# </details>
#
# <details><summary>That it has no effect</summary>
#
# **No.** Cases and controls have the same ages because the researchers chose them so. That says nothing about what
# age does.
#
# </details>

# %%
infert.groupby("case")[["age", "parity", "spontaneous"]].mean().round(1)

# %% [markdown]
# Leave out whatever you matched on exactly: software may still print a number for it, and that number means nothing.
# You can, though, ask whether an odds ratio *changes* with age, since a product such as `spontaneous:age` does vary
# within a set. Nor can this model give anyone's risk. A third of these women are cases only because the study was
# built that way.
#
# **Your turn.** Our pairs used each case's first control, and `other_pairs` below uses her last. Fit the
# conditional model to them, with `miscarried` as its only predictor. Store the odds ratio in `paired_ratio`. Then
# check it by counting the pairs that differ.

# %%
other_pairs = infert.groupby(["stratum", "case"]).tail(1)
other_pairs = other_pairs.assign(miscarried=(other_pairs["spontaneous"] > 0).astype(int))
### BEGIN SOLUTION
paired = ConditionalLogit(other_pairs["case"], other_pairs[["miscarried"]], groups=other_pairs["stratum"])
paired_ratio = np.exp(paired.fit(method="newton").params["miscarried"])
print(paired_ratio.round(2))
wide = other_pairs.pivot(index="stratum", columns="case", values="miscarried")
pd.crosstab(wide[1], wide[0], rownames=["case miscarried"], colnames=["control miscarried"])
### END SOLUTION

# %%
unmatched = np.exp(lk.glm("case ~ miscarried", other_pairs).coef["miscarried"])
lk.key(
    "paired_ratio",
    paired_ratio,
    kind="odds ratio",
    mistakes={
        "That ignores the pairs. Pass `groups=` to `ConditionalLogit`.": unmatched,
        "That is from an indicator for each pair, which squares the odds ratio.": paired_ratio**2,
        "That is for the first controls. Use `other_pairs`.": by_hand,
    },
)

# %% [markdown]
# <details><summary>Hint</summary>
#
# For a single numeric predictor, `other_pairs[["miscarried"]]` will do as the design matrix.
#
# </details>
#
# <details><summary>Answer</summary>
#
# ```python
# other_pairs = infert.groupby(["stratum", "case"]).tail(1)
# other_pairs = other_pairs.assign(miscarried=(other_pairs["spontaneous"] > 0).astype(int))
# paired = ConditionalLogit(other_pairs["case"], other_pairs[["miscarried"]], groups=other_pairs["stratum"])
# paired_ratio = np.exp(paired.fit(method="newton").params["miscarried"])
# print(paired_ratio.round(2))
# wide = other_pairs.pivot(index="stratum", columns="case", values="miscarried")
# pd.crosstab(wide[1], wide[0], rownames=["case miscarried"], colnames=["control miscarried"])
# ```
#
# It is 3.7, exactly 37/10. Counting the pairs that differ *is* conditional logistic regression.
#
# </details>

# %% [markdown]
# ## What to remember
#
# - If the design matched, the analysis must too. Ignoring the sets usually pulls an odds ratio towards 1.
# - An indicator for each small set exaggerates the odds ratio. For pairs, it squares it.
# - Conditional logistic regression compares within sets. It gives no intercept, no risks, and no effect of what was
#   matched.
#
# <details><summary>The same in R</summary>
#
# ```r
# library(survival)
# summary(clogit(case ~ spontaneous + induced + strata(stratum), infert))
# ```
#
# </details>
#
# The exercise on [oestrogen](exercises/03-oestrogen.ipynb) has four controls to a case. Next:
# [Ordered responses](05-ordered-responses.ipynb).

# %%
lk.published("infert-ignored", ignored)
lk.published("infert-dummies", estimate=indicators.params)
lk.published("infert-pairs", pairs=counts, by_hand=by_hand, indicators=by_indicators)
lk.published(
    "infert-conditional",
    ratios[["conf_low", "conf_high"]],
    estimate=conditional.params,
    std_error=conditional.bse,
    log_likelihood=conditional.llf,
)
