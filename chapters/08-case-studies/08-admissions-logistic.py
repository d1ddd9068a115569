# %% [markdown] note="after chapter 5"
# # Admissions: from the model to the write-up
#
# Two students apply to graduate school with the same grades. One comes from a famous college, and the other
# from an obscure one. If their chances differ, both would want to know it, and so should the committee.
#
# > **Among applicants with the same grades, does the prestige of their college count?**
#
# You will take this question all the way to a results paragraph. The 400 applicants are the invented ones of
# [Admissions: a straight line on trial](07-admissions-line.ipynb), from Curtin's version of a UCLA teaching
# example. You need the course as far as [Is the line straight?](../05-diagnostics/01-empirical-logits.ipynb)

# %% [markdown]
# ## 1. Look at the applicants

# %%
import numpy as np
import pandas as pd

import labkit as lk

lk.plot.use_style()
admissions = lk.load("admissions")
admissions[["admit", "gre", "gpa", "rank"]].head(4)

# %% [markdown]
# `admit` is 1 for those who got in, and `gpa` is the grade point average. `rank` runs from 1, the most
# prestigious colleges, to 4.

# %%
lk.plot.proportions("admit ~ rank", admissions, xlabel="College rank", ylabel="Proportion admitted")

# %% [markdown]
# Applicants from rank 1 did best, and those from rank 4, which is drawn first, did worst. But the top
# colleges may simply have sent better grades, so we need a model that holds GPA fixed.
#
# **Decide.** How should `rank` go into it?
#
# <details><summary>As a number, since it runs from 1 to 4</summary>
#
# **No.** That would force the step from rank 1 to 2 to equal the step from 3 to 4. The labels give an order,
# and promise nothing about distances.
#
# </details>
#
# <details><summary>As a factor, with three coefficients</summary>
#
# **Yes.** It costs three coefficients in place of one, which 400 applicants can afford, and it assumes
# nothing about the gaps.
#
# </details>

# %% [markdown]
# ## 2. Does rank matter at all?
#
# In this table `rank` is already a [factor](../../book/glossary.md#factor), with rank 4 as its reference.

# %%
gpa_only = lk.glm("admit ~ gpa", admissions)
full = lk.glm("admit ~ gpa + rank", admissions)
full

# %% [markdown]
# Rank has three rows and three p-values. None of them answers our question, which is about all three
# together. So we compare the model that has rank with the one that lacks it.

# %%
lk.anova(gpa_only, full)

# %% [markdown]
# The deviance drops by 15.18 on 3 degrees of freedom, with $p = 0.0017$. Rank tells us something that grades
# do not.
#
# **Your turn.** Would rank as a number have fitted as well? `equal_steps` below is the special case of `full`
# in which each step down the ranks counts the same. Test one against the other. Store the drop in deviance in
# `drop`, and its degrees of freedom in `df`.

# %%
equal_steps = lk.glm("admit ~ gpa + rank", admissions.astype({"rank": int}))
### BEGIN SOLUTION
drop = equal_steps.deviance - full.deviance
df = equal_steps.df_resid - full.df_resid
lk.anova(equal_steps, full).set_axis(["number", "factor"])
### END SOLUTION

# %%
lk.key(
    "drop",
    drop,
    mistakes={
        "That tests rank as a whole. Start from `equal_steps`.": gpa_only.deviance - full.deviance,
        "Subtract the other way round: the smaller model has the larger deviance.": -drop,
    },
)
lk.key(
    "df",
    df,
    mistakes={
        "That is what rank costs as a number. How many more does the factor take?": 1,
        "That is what rank costs as a factor. The number has a coefficient too.": 3,
    },
)

# %% [markdown]
# <details><summary>Hint</summary>
#
# Each fit has a `.deviance`. The degrees of freedom count the extra coefficients of the larger model.
#
# </details>
#
# <details><summary>Answer</summary>
#
# ```python
# equal_steps = lk.glm("admit ~ gpa + rank", admissions.astype({"rank": int}))
# drop = equal_steps.deviance - full.deviance
# df = equal_steps.df_resid - full.df_resid
# lk.anova(equal_steps, full).set_axis(["number", "factor"])
# ```
#
# The drop is 0.78 on 2 degrees of freedom, with $p = 0.68$. Equal steps would have fitted about as well. We
# keep the factor, which we chose before seeing this test.
#
# </details>

# %% [markdown]
# ## 3. Which ranks, and by how much?
#
# We compare each of the top three ranks with the fourth. Three tests are three chances of a false alarm, so
# `lk.contrasts` also gives p-values adjusted by [Holm's method](../../book/glossary.md#holms-method).

# %%
contrasts = lk.contrasts(full, "rank", reference=4)
contrasts

# %% [markdown]
# **Decide.** You planned to use Holm's method. For rank 2, the p-value is 0.030 before adjustment and 0.060
# after. What do you write?
#
# <details><summary>"Rank 2 did better (p = 0.030)."</summary>
#
# **No.** You cannot announce a correction and then use it only where it suits you.
#
# </details>
#
# <details><summary>"Rank 2 did no better than rank 4."</summary>
#
# **No.** The estimate is more than double the odds. Missing a cutoff is no evidence of equality.
#
# </details>
#
# <details><summary>"Rank 2 had 2.25 times the odds (1.08 to 4.82; adjusted p = 0.060)."</summary>
#
# **Yes.** Give the estimate, its interval and the p-value that you promised. The reader can see that it is
# suggestive and not settled.
#
# </details>
#
# Rank 1 has 4.40 times the odds of rank 4. Does that make admission four times as likely? Take two applicants
# with a GPA of 3.5. <!-- constant: 3.5 -->

# %%
pair = pd.DataFrame({"gpa": 3.5, "rank": [1, 4]})
pair["odds"] = full.predict(pair, scale="odds")
pair.round(3)

# %% [markdown]
# **Your turn.** How many times as *likely* is the first to be admitted as the second? Store it in
# `times_as_likely`.

# %%
top, bottom = pair["odds"]
### BEGIN SOLUTION
times_as_likely = (top / (1 + top)) / (bottom / (1 + bottom))
print(f"{top / (1 + top):.0%} against {bottom / (1 + bottom):.0%}: {times_as_likely:.2f} times")
### END SOLUTION

# %%
lk.key(
    "times_as_likely",
    times_as_likely,
    kind="risk ratio",
    mistakes={"That is the ratio of the odds. Turn each into a probability first.": top / bottom},
)

# %% [markdown]
# <details><summary>Hint</summary>
#
# A probability is the odds divided by one plus the odds.
#
# </details>
#
# <details><summary>Answer</summary>
#
# ```python
# top, bottom = pair["odds"]
# times_as_likely = (top / (1 + top)) / (bottom / (1 + bottom))
# print(f"{top / (1 + top):.0%} against {bottom / (1 + bottom):.0%}: {times_as_likely:.2f} times")
# ```
#
# The chances are 69% and 34%, so about twice as likely. Your paragraph should give these too, since readers
# take an odds ratio for a ratio of chances.
#
# </details>

# %%
ax = lk.plot.curve(full, "gpa", by="rank", at={"rank": [1, 2, 3, 4]}, points=False, band=False)
ax.set(xlabel="GPA", ylabel="Probability of admission")
ax.legend(title="College rank")
lk.plot.describe(ax, "Four rising curves: rank 1 is highest, then rank 2, and ranks 3 and 4 are close.")

# %% [markdown]
# In percentage points, rank matters most in the middle, where the decision could go either way.

# %% [markdown]
# ## 4. Check before you write
#
# We have held GPA fixed by assuming that the log odds are straight in it. If they are not, some of what we
# credit to rank could belong to grades.

# %%
lk.plot.empirical_logits("admit ~ gpa", admissions, bins=10, xlabel="GPA", ylabel="Log odds of admission")

# %% [markdown]
# The log odds are nearly flat in the middle, and then climb much faster than the line. A squared term lets
# them bend.

# %%
curved = lk.glm("admit ~ gpa + I(gpa**2) + rank", admissions)
lk.anova(full, curved)

# %% [markdown]
# **Predict.** The bend is real. What will it do to the odds ratios for rank?
#
# <details><summary>Very little</summary>
#
# **Yes.** A wrong shape for GPA is passed on to rank mainly when the ranks differ in their GPAs, and
# here they differ little.
#
# </details>
#
# <details><summary>Pull them most of the way to 1</summary>
#
# **No.** It could, if the top colleges had most of the very high grades. That is why we check.
#
# </details>

# %%
lk.contrasts(curved, "rank", reference=4)

# %% [markdown]
# The odds ratios for rank stand. We give none for GPA, since no single odds ratio describes a bend. Our two
# applicants' chances depend on the shape for GPA, so we work them out again.

# %%
curved.predict(pair).round(2)

# %% [markdown]
# Both are a few points lower, at 65% and 30%. We report these, since they come from the model that fits better.
# But a parabola must turn round somewhere, so look at low grades too, here for rank 2.

# %%
low_grades = pd.DataFrame({"gpa": [2.0, 2.6, 3.2], "rank": 2})
low_grades.assign(chance=curved.predict(low_grades)).round(2)

# %% [markdown]
# It gives a GPA of 2.0 a better chance than one of 2.6. Only seven applicants lie below 2.6, and nobody should
# be advised from that end of the curve. Our pair stand in the thick of the data.

# %% [markdown]
# ## 5. Write it up
#
# **Your turn.** Write the results paragraph. Name the model and the tests, and give the overall test, the
# three comparisons, a pair of probabilities, and the check.
#
# <details><summary>One good answer</summary>
#
# > We modelled admission (167 of 400 applicants) by logistic regression on GPA and college rank. Tests are
# > likelihood-ratio tests. The p-values for comparisons of rank are Holm-adjusted, and the 95% intervals are
# > not.
# >
# > At a given GPA, admission varied with rank ($\chi^2(3) = 15.18$, $p = 0.002$). Against rank 4, the odds
# > ratio was 4.40 for rank 1 (1.81 to 11.05; $p = 0.003$), 2.25 for rank 2 (1.08 to 4.82; $p = 0.060$) and
# > 1.23 for rank 3 (0.57 to 2.70; $p = 0.60$). A squared term in GPA, added after inspecting the data,
# > improved the fit and left the odds ratios almost unchanged. With it, the fitted chance of admission at a
# > GPA of 3.5 was 65% from rank 1 and 30% from rank 4.
#
# Did you avoid saying that committees *reward* a college's name? Even with real data, applicants from top
# colleges might differ in other ways. We have not so much as used their examination scores, `gre`.
#
# </details>

# %% [markdown]
# ## What to remember
#
# - Test a factor as a whole, then the comparisons that you planned.
# - If you announce a correction, apply it to every comparison.
# - Put probabilities beside odds ratios, and check the shape of what you adjust for.
#
# Practise with [Who gets into medical school?](../03-interpretation/exercises/01-medical-school.ipynb), where
# the applicants are real. Next: [From a file to a model](../09-your-own-data/01-from-file-to-model.ipynb).

# %% [markdown]
# ## Optional: following Curtin
#
# **GPA alone.** Curtin's unit 14 starts with this model. Its intercept is the log odds at a GPA of *zero*,
# which is why it is so extreme. Drawn far beyond any possible GPA, the curve shows both its bends.

# %%
gpa_only

# %%
lk.plot.curve(gpa_only, xlim=(0, 6), xlabel="GPA", ylabel="Probability of admission")

# %%
applicants = pd.DataFrame({"gpa": [admissions["gpa"].mean(), 3.5]}, index=["average", "GPA 3.5"])
applicants["log odds"] = gpa_only.predict(applicants, scale="link")
applicants["odds"] = gpa_only.predict(applicants, scale="odds")
applicants["probability"] = gpa_only.predict(applicants)
applicants.round(3)

# %% [markdown]
# > **A common slip.** Round the slope to 4.1, and the log odds at a GPA of 3.5 come out as −0.15 in place of
# > −0.064. They are a small difference between two large numbers. Round last.
# > <!-- computed: -14.5 + 4.1 * 3.5 -->
#
# A whole grade point multiplies the odds by 61.8, and a tenth of a point by 1.51. Wald's chi-square is the
# square of $z$. It is well below the drop in deviance, as often happens when an effect is strong.

# %%
null = lk.glm("admit ~ 1", admissions)
print(f"odds ratios {np.exp(gpa_only.coef['gpa']):.1f} and {np.exp(gpa_only.coef['gpa'] / 10):.2f}")
print(f"Wald chi-square {lk.tidy(gpa_only).loc['gpa', 'statistic'] ** 2:.1f}")
lk.anova(null, gpa_only)

# %% [markdown]
# **Each term with the other kept in:**

# %%
lk.drop1(full)

# %% [markdown]
# **The three comparisons, by hand.** Merging a rank with the reference removes its coefficient, and the drop
# in deviance tests it. Holm's method multiplies the smallest p-value by 3, the next by 2 and the last by 1,
# never letting one fall below the one before.

# %%
merged = {}
for k in [1, 2, 3]:
    recoded = admissions.copy()
    recoded.loc[recoded["rank"] == k, "rank"] = 4
    merged[k] = full.update(data=recoded)
    test = lk.anova(merged[k], full).iloc[-1]
    print(f"rank {k} against 4: drop {test['drop']:.2f}, p = {test['p_value']:.4f}")

# %% [markdown]
# <details><summary>The same in R and in statsmodels</summary>
#
# ```r
# full <- glm(admit ~ gpa + rank, family = binomial, data = admissions)
# drop1(full, test = "LRT")
# p <- sapply(c("1", "2", "3"), function(k) {
#   merged <- transform(admissions, rank = droplevels(replace(rank, rank == k, "4")))
#   anova(update(full, data = merged), full, test = "Chisq")[2, "Pr(>Chi)"]
# })
# p.adjust(p, "holm")
# predict(full, data.frame(gpa = 3.5, rank = c("1", "4")), type = "response")
# ```
#
# ```python
# import statsmodels.formula.api as smf
# from statsmodels.stats.multitest import multipletests
#
# result = smf.logit("admit ~ gpa + rank", admissions).fit(disp=False)
# multipletests(result.pvalues.filter(like="rank"), method="holm")[1]
# ```
#
# The statsmodels p-values are Wald's, so they differ a little from ours.
#
# </details>

# %%
lk.published("admissions-gpa", gpa_only)
lk.published("admissions-null-vs-gpa", null, gpa_only)
lk.published("admissions-gpa-rank", full)
lk.published("admissions-drop-rank", gpa_only, full)
lk.published("admissions-drop-gpa", lk.glm("admit ~ rank", admissions), full)
for k, fit in merged.items():
    lk.published(f"admissions-drop-rank{k}", fit, full)
lk.published("admissions-rank-holm", p_value={"rank=1": contrasts.loc["1 vs 4", "p_adjusted"]})
