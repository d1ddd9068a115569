# %% [markdown] note="after chapter 7"
# # Which students have driven drunk?
#
# A university wants to aim its warnings about drunk driving at the students who most need them. It cannot
# expect everyone to own up, but it can ask about other habits. A survey of 249 students, which Woo analyses,
# asked about both.
#
# > **Can a few questions about habits pick out the students who have driven drunk?**
#
# You will choose the questions, and then find out whether your choice works on students whom the model has
# never seen. You need the course as far as
# [Thresholds and ROC curves](../07-prediction/02-thresholds-and-roc.ipynb).

# %% [markdown]
# ## 1. Set some students aside

# %%
import pandas as pd

import labkit as lk

lk.plot.use_style()
students = lk.load("students")
students.head(3)

# %% [markdown]
# | Column | Meaning |
# |---|---|
# | `DrivDrnk` | The response: has driven while drunk |
# | `Gender`, `Smoke`, `Marijuan` | Gender, and the use of tobacco and of marijuana |
# | `PartyNum`, `DaysBeer` | Parties a month, and days a month with two or more beers |
# | `GPA`, `StudyHrs` | Grade point average, and hours of study a week |
#
# **Decide.** We will choose predictors with one half of the students, and test the model on the other. When
# should we split them?
#
# <details><summary>Now, before any plot</summary>
#
# **Yes.** Whatever we see will steer our choices. The test is fair only if the test half had no say in them.
#
# </details>
#
# <details><summary>After choosing the predictors, before the final fit</summary>
#
# **No.** Then the test half would have helped to choose, and would flatter the choice.
#
# </details>

# %%
train = lk.load("students", part="train-6021")  # Woo's random split
test = lk.load("students", part="test-6021")
print(f"{len(train)} students to train on, {len(test)} held out")

# %% [markdown]
# ## 2. Look at the training half

# %% tags=["hide-input"]
# Draw the picture.
import matplotlib.pyplot as plt

questions = {
    "Smoke": "Smokes",
    "Marijuan": "Uses marijuana",
    "PartyNum": "Parties a month",
    "DaysBeer": "Days a month with 2+ beers",
}
fig, axes = plt.subplots(2, 2, figsize=(6.4, 6), sharey=True, layout="constrained")
for ax, (name, label) in zip(axes.flat, questions.items(), strict=True):
    lk.plot.proportions(
        f"DrivDrnk ~ {name}", train, bins=4, ax=ax, xlabel=label, ylabel="Share who drove drunk"
    )
lk.plot.describe(fig, "The share who drove drunk is higher with smoking, marijuana, parties and beer.")

# %% [markdown]
# Taken one at a time, all four of these habits look useful. Students who party or drink the most are more
# than twice as likely to have driven drunk as those who do so least.
#
# **Predict.** We put all seven predictors in one model. What will the p-values of parties and beer look like?
#
# <details><summary>Both tiny, as the plots suggest</summary>
#
# **No.** Each plot ignores the other predictors. A coefficient's test asks what that predictor adds when all
# the rest are known.
#
# </details>
#
# <details><summary>Neither small</summary>
#
# **Yes.** The students who go to parties are largely the ones who drink, so each adds little to the other.
#
# </details>

# %%
full = lk.glm("DrivDrnk ~ Gender + Smoke + Marijuan + GPA + PartyNum + DaysBeer + StudyHrs", train)
full

# %% [markdown]
# Only smoking has a small p-value. Should parties and beer both go, then? Test them together. `full.data`
# holds the rows that the full model used.

# %%
neither = lk.glm("DrivDrnk ~ Gender + Smoke + Marijuan + GPA + StudyHrs", full.data)
print(f"correlation of parties and beer: {train['PartyNum'].corr(train['DaysBeer']):.2f}")
lk.anova(neither, full).set_axis(["without both", "full"])

# %% [markdown]
# Together they matter ($p = 0.017$). Each was hiding the other, as in
# [Collinearity](../05-diagnostics/04-collinearity.ipynb). We need at least one. We keep beer, which adds more
# and which nobody here left blank.

# %% [markdown]
# ## 3. Shorten the questionnaire
#
# Smoking, beer and marijuana were the three predictors with the smallest p-values. Can we manage with those
# three, and drop the
# other four?

# %%
reduced = lk.glm("DrivDrnk ~ Smoke + Marijuan + DaysBeer", train)
reduced

# %% [markdown]
# **Decide.** This deviance is 137.73, and the full model's was 130.73. Is their difference the drop in
# deviance for the four predictors? Read the top of both outputs before you choose.
#
# <details><summary>Yes, since one model is nested in the other</summary>
#
# **No.** Nesting is one of the two things that the test needs. Now count the rows in each fit.
#
# </details>
#
# <details><summary>No, since the fits used different students</summary>
#
# **Yes.** Five students left `GPA` or `PartyNum` blank. The full model dropped them, and the short one took
# them back. A deviance is a sum over rows, so this one has five extra terms.
#
# </details>
#
# **Your turn.** Make the test properly. Store in `fair_deviance` the short model's deviance that *can* be
# compared with the full model's, and then find the drop.

# %%
### BEGIN SOLUTION
same_rows = reduced.update(data=full.data)
fair_deviance = same_rows.deviance
lk.anova(same_rows, full).set_axis(["short", "full"])
### END SOLUTION

# %%
lk.key(
    "fair_deviance",
    fair_deviance,
    mistakes={
        "That deviance still counts the five extra students. Refit first.": reduced.deviance,
        "That is the full model's deviance. Store the short model's.": full.deviance,
        "That is the drop. Store the short model's own deviance.": fair_deviance - full.deviance,
    },
)

# %% [markdown]
# <details><summary>Hint</summary>
#
# `reduced.update(data=...)` fits the same formula to other rows, such as `full.data`.
#
# </details>
#
# <details><summary>Answer</summary>
#
# ```python
# same_rows = reduced.update(data=full.data)
# fair_deviance = same_rows.deviance
# lk.anova(same_rows, full).set_axis(["short", "full"])
# ```
#
# The deviance is 133.48, so the drop is 2.75 on 4 degrees of freedom, with $p = 0.60$. More than half of the
# apparent drop came from the extra students. We see no gain from the other four questions.
#
# </details>

# %%
lk.odds_ratios(reduced).drop("Intercept")

# %% [markdown]
# All three intervals are above 1. But we chose these predictors *because* they looked good in these students,
# so they may look better than they are. It is time for the other half.

# %% [markdown]
# ## 4. Test it on new students

# %%
test["chance"] = reduced.predict(test)
test[["Smoke", "Marijuan", "DaysBeer", "chance", "DrivDrnk"]].head(4).round(2)

# %% [markdown]
# The [Brier score](../../book/glossary.md#brier-score) is the mean squared gap between forecast and outcome,
# so lower is better. The score to beat is that of giving everyone the training half's overall rate.

# %%
drove = test["DrivDrnk"] == "Yes"
overall_rate = (train["DrivDrnk"] == "Yes").mean()
print(f"Brier score with no questions: {((overall_rate - drove) ** 2).mean():.3f}")

# %% [markdown]
# **Your turn.** Store the model's Brier score on the held-out students in `brier`.

# %%
### BEGIN SOLUTION
brier = ((test["chance"] - drove) ** 2).mean()
print(f"{brier:.3f}")
### END SOLUTION

# %%
lk.key(
    "brier",
    brier,
    mistakes={
        "Square each gap before you average.": (test["chance"] - drove).abs().mean(),
        "That is the share of wrong guesses. Score the chances themselves, with no threshold.": (
            (test["chance"] > 0.5) != drove
        ).mean(),
        "That is the sum. Take the mean.": brier * len(test),
        "That is the score on the training half.": (reduced.residuals("response") ** 2).mean(),
    },
)

# %% [markdown]
# <details><summary>Hint</summary>
#
# Use the line above, with each student's own forecast in place of the overall rate.
#
# </details>
#
# <details><summary>Answer</summary>
#
# ```python
# brier = ((test["chance"] - drove) ** 2).mean()
# print(f"{brier:.3f}")
# ```
#
# It is 0.169, a third lower than 0.255. The three questions really do carry information.
#
# </details>

# %%
lk.plot.roc(reduced, new=test)

# %% [markdown]
# This is the [ROC curve](../../book/glossary.md#roc-curve). Take one new student who has driven drunk and one
# who has not. About five times in six, the model gives the first the higher probability. Suppose that the
# university writes to everyone whose chance is above one half.

# %%
pd.crosstab(test["chance"] > 0.5, test["DrivDrnk"], rownames=["Gets a letter"])

# %% [markdown]
# **Decide.** What is the model good for?
#
# <details><summary>Naming the students who have driven drunk</summary>
#
# **No.** Look at the table. Some of those who get a letter never have, and many who have get none.
#
# </details>
#
# <details><summary>Showing that a campaign against smoking would cut drunk driving</summary>
#
# **No.** A liking for risk could lie behind both. So could frankness: a student who admits one thing may be
# readier to admit another. A predictor need not be a cause.
#
# </details>
#
# <details><summary>Choosing who is sent a cheap warning</summary>
#
# **Yes.** Most letters reach students who have driven drunk. A wasted one costs little, so a lower threshold
# might be better still. Whether a letter changes anyone's driving is another question. Try the model on this
# university's students first, since we do not know how the survey's were recruited.
#
# </details>

# %% [markdown]
# ## What to remember
#
# - Set the test rows aside before you look at anything.
# - Predictors that overlap can each look useless. Test them together.
# - Before comparing two fits, by deviance or by AIC, check that they used the same rows.
#
# Practise with [Overlapping predictors](../05-diagnostics/exercises/03-overlapping-predictors.ipynb). Next:
# [Admissions: a straight line on trial](07-admissions-line.ipynb).

# %% [markdown]
# ## Optional: following Woo
#
# **A small model.** Woo's sections 11.4 and 11.5 use two predictors, and a different random half.

# %%
small = lk.glm("DrivDrnk ~ PartyNum + Gender", lk.load("students", part="train-111"))
lk.odds_ratios(small, method="wald").drop("Intercept")

# %%
null = lk.glm("DrivDrnk ~ 1", small.data)
lk.anova(null, small)

# %% [markdown]
# One more party a month multiplies the odds by 1.16. The interval for gender leaves even the direction open.
# The drop of 17.2 tests both at once.
#
# **Tables and correlations** for the training half of section 11.6:

# %%
counts, shares = {}, {}
for name in ["Gender", "Smoke", "Marijuan"]:
    counts[name] = pd.crosstab(train[name], train["DrivDrnk"])
    shares[name] = pd.crosstab(train[name], train["DrivDrnk"], normalize="index")
pd.concat(counts).assign(share_yes=pd.concat(shares)["Yes"]).round(2)

# %%
correlations = train[["GPA", "PartyNum", "DaysBeer", "StudyHrs"]].dropna().corr()
correlations.round(2)

# %% [markdown]
# Smoothed histograms are another way to compare the two groups on a numeric predictor.

# %%
import seaborn as sns

ax = sns.kdeplot(train, x="DaysBeer", hue="DrivDrnk", common_norm=False, cut=0)
ax.set(xlabel="Days a month with 2+ beers")
lk.plot.describe(ax, "Those who have driven drunk drink on more days than those who have not.")

# %% [markdown]
# **Variance inflation** is mild, and confined to parties and beer.

# %%
lk.vif(full)

# %% [markdown]
# > **A common slip.** R's `faraway::vif` was written for least squares. It will run on a logistic fit, and make
# > every VIF at least four times too large. If *every* VIF is large, doubt the VIFs.
#
# **A second look.** The held-out students played no part in choosing the predictors, so refitting to them
# gives intervals that the choice has not biased. All three associations come back at about the same size or
# larger, though the interval for marijuana just includes 1.

# %%
lk.odds_ratios(reduced.update(data=test)).drop("Intercept")

# %% [markdown]
# <details><summary>The same in R and in statsmodels</summary>
#
# ```r
# complete <- na.omit(train)
# full <- glm(DrivDrnk ~ ., family = binomial, data = complete)
# reduced <- glm(DrivDrnk ~ Smoke + Marijuan + DaysBeer, family = binomial, data = complete)
# car::vif(full)
# anova(reduced, full, test = "Chisq")
# head(predict(update(reduced, data = train), test, type = "response"))
# ```
#
# R's `anova` also refuses fits to different numbers of rows; it is subtracting by hand that goes unchecked.
# Do not leave out `family`: with a factor as the response R stops with an error, and with a 0/1 response it
# fits a straight line.
#
# ```python
# import statsmodels.formula.api as smf
# from scipy import stats
#
# complete = train.dropna().assign(drove=lambda table: (table["DrivDrnk"] == "Yes").astype(int))
# three = smf.logit("drove ~ Smoke + Marijuan + DaysBeer", complete).fit(disp=False)
# seven = smf.logit(three.model.formula + " + Gender + GPA + PartyNum + StudyHrs", complete).fit(disp=False)
# stats.chi2.sf(2 * (seven.llf - three.llf), 4)
# ```
#
# </details>

# %%
predictions = lk.augment(reduced, test)
lk.published(
    "students-eda",
    n_obs_whole_file=len(students),
    n_missing=train.isna().sum(),
    count=list(counts.values()),
    proportion=list(shares.values()),
    driven_drunk_pct=[100 * table["Yes"] for table in shares.values()],
    correlation=correlations,
)
lk.published("students-party-gender", small)
lk.published("students-null-vs-party-gender", null, small)
lk.published("students-full", full)
lk.published("students-reduced", reduced, logit=predictions["linear_predictor"], fitted=predictions["fitted"])
lk.published("students-reduced-vs-full", reduced.update(data=full.data), full)
