# %% [markdown] note="after chapter 5"
# # Which teenagers are trying to lose weight?
#
# Some young people try to lose weight because they are heavy. Many others try although they are not, and that
# can be the start of an eating disorder. Sport and the media are often blamed. Suppose that a school nurse,
# with time for one campaign, asks you:
#
# > **Once sex and body mass are allowed for, do team sport and television tell me who is trying to lose
# > weight?**
#
# The data are from the 2009 Youth Risk Behavior Survey of United States high-school students, run by the
# Centers for Disease Control and Prevention, as sampled by Roback and Legler. You will build the model a step
# at a time, and decide what to tell her. You need the course as far as
# [Is the line straight?](../05-diagnostics/01-empirical-logits.ipynb)

# %% [markdown]
# ## 1. Look at the students

# %%
import numpy as np
import pandas as pd

import labkit as lk

lk.plot.use_style()
youth = lk.load("youth-risk")
youth.head(3)

# %% [markdown]
# | Column | Meaning |
# |---|---|
# | `lose.wt.01`, `lose.wt` | The response: 1 if trying to lose weight, and the same in words |
# | `female`, `sex` | 1 for a girl, and the same in words |
# | `bmipct` | Body mass index (BMI), as a percentile for the student's age and sex |
# | `teams`, `sport` | Sports teams in the past year, and whether there were any |
# | `media` | Hours of television on a school day, up to 5 |
#
# Of 500 students, 429 gave every answer that we need. Using only those is a **complete-case analysis**.

# %%
trying = "Proportion trying to lose weight"
lk.plot.proportions("lose.wt.01 ~ sport + sex", youth, xlabel="Team sports", ylabel=trying)

# %% [markdown]
# Well over half the girls were trying, and under a third of the boys. Being on a team makes little visible
# difference. For body mass, we cut each sex into ten groups and plot their log odds.

# %%
lk.plot.empirical_logits(
    "lose.wt.01 ~ bmipct + sex", youth, bins=10, xlabel="BMI percentile", ylabel="Log odds of trying"
)

# %% [markdown]
# **Decide.** Which model does this plot suggest?
#
# <details><summary>`bmipct` alone</summary>
#
# **No.** Both sets of points rise with BMI, but the girls' lie well above the boys'. One line would miss
# both.
#
# </details>
#
# <details><summary>`female + bmipct`</summary>
#
# **Yes.** Two roughly straight, roughly parallel lines: one slope, and a gap between the sexes.
#
# </details>
#
# <details><summary>`female * bmipct`</summary>
#
# **No.** An interaction is for lines with different *slopes*. A gap between parallel lines needs only the
# term for sex.
#
# </details>

# %% [markdown]
# ## 2. Start with what is already known

# %%
main = lk.glm("lose.wt.01 ~ female + bmipct", youth)
lk.odds_ratios(main, per={"bmipct": 10}).drop("Intercept")

# %% [markdown]
# A girl had 4.69 times the odds of a boy at the same percentile. Among students of the same sex, ten more
# percentile points multiply the odds by 1.66.
#
# **Your turn.** The nurse worries most about students of ordinary weight. What probability does the model
# give a girl at the 50th percentile? Store it in `girl`.

# %%
intercept, for_girls, per_point = main.coef
### BEGIN SOLUTION
log_odds = intercept + for_girls + 50 * per_point
girl = 1 / (1 + np.exp(-log_odds))
print(f"{girl:.2f}")
### END SOLUTION

# %%
lk.key(
    "girl",
    girl,
    kind="probability",
    mistakes={
        "That is a boy. For a girl, `female` is 1.": 1 / (1 + np.exp(for_girls - log_odds)),
        "`bmipct` runs from 0 to 100, so the middle is 50.": 1 / (1 + np.exp(49.5 * per_point - log_odds)),
    },
)

# %% [markdown]
# <details><summary>Hint</summary>
#
# Add up her log odds, with `female` at 1 and `bmipct` at 50. Then turn them into a probability.
#
# </details>
#
# <details><summary>Answer</summary>
#
# ```python
# intercept, for_girls, per_point = main.coef
# log_odds = intercept + for_girls + 50 * per_point
# girl = 1 / (1 + np.exp(-log_odds))
# print(f"{girl:.2f}")
# ```
#
# It is 0.41. Two in five girls of perfectly ordinary weight were trying to lose some.
#
# </details>

# %%
labelled = main.update("lose.wt.01 ~ sex + bmipct")  # the same model, with words for the legend
lk.plot.curve(labelled, "bmipct", by="sex", xlabel="BMI percentile", ylabel=trying)

# %% [markdown]
# A boy has to be about 30 percentile points heavier than a girl before he is as likely to be trying.

# %% [markdown]
# ## 3. Do sport and television add anything?
#
# We add each in turn to the model with sex and BMI. Here is sport.

# %%
sport = lk.glm("lose.wt.01 ~ female + bmipct + sport", youth)
lk.anova(main, sport)

# %% [markdown]
# The [deviance](../../book/glossary.md#deviance) drops by only 0.13, with $p = 0.72$. A column of random
# numbers would usually do better. Now television.

# %%
media = lk.glm("lose.wt.01 ~ female + bmipct + media", youth)
lk.anova(main, media)

# %% [markdown]
# With $p = 0.46$, there is no evidence for television either.
#
# **Your turn.** The nurse asked about the two together. Test them both at once, with sex and BMI allowed for,
# and store the p-value of the drop in deviance in `p_both`.

# %%
### BEGIN SOLUTION
with_both = lk.glm("lose.wt.01 ~ female + bmipct + sport + media", youth)
p_both = lk.anova(main, with_both)["p_value"].iloc[-1]
print(f"{p_both:.2f}")
### END SOLUTION

# %%
after_sport = lk.anova(sport, with_both)["p_value"].iloc[-1]
after_media = lk.anova(media, with_both)["p_value"].iloc[-1]
lk.key(
    "p_both",
    p_both,
    kind="p-value",
    mistakes={
        "That tests television alone. The smaller model must lack sport too.": after_sport,
        "That tests sport alone. The smaller model must lack television too.": after_media,
    },
)

# %% [markdown]
# <details><summary>Hint</summary>
#
# Fit a model with all four predictors, and compare it with the one that has neither of the two. You may type
# the p-value that you read in the table.
#
# </details>
#
# <details><summary>Answer</summary>
#
# ```python
# with_both = lk.glm("lose.wt.01 ~ female + bmipct + sport + media", youth)
# p_both = lk.anova(main, with_both)["p_value"].iloc[-1]
# print(f"{p_both:.2f}")
# ```
#
# With $p = 0.70$ on 2 degrees of freedom, there is no evidence for the pair either.
#
# </details>

# %% [markdown]
# **Decide.** A colleague is disappointed. He wants to try the number of teams, television as a factor, and
# each with sex, until something is significant. What do you say?
#
# <details><summary>Go ahead, and report the one that works</summary>
#
# **No.** Try enough useless terms and one will look good by luck. Its p-value would take no account of the
# failures that you hid.
#
# </details>
#
# <details><summary>Never fit a model that was not planned</summary>
#
# **No.** Looking is how new ideas are found. The harm comes from presenting a lucky find as a planned test.
#
# </details>
#
# <details><summary>Look if you like, but report every attempt</summary>
#
# **Yes.** Then a reader can discount a lone small p-value. The closing section has seven attempts, and none
# comes close.
#
# </details>

# %% [markdown]
# ## 4. No evidence, or no effect?
#
# A large p-value says that the data are compatible with no effect. To see what *else* they are compatible
# with, look at the intervals. We take television in steps of three hours, about the gap between a light
# viewer and a heavy one.

# %%
everything = lk.glm("lose.wt.01 ~ female + bmipct + sport + media", youth)
steps = {"bmipct": 10, "media": 3}
lk.odds_ratios(everything, per=steps).drop("Intercept")

# %%
names = {
    "female": "Girl vs boy",
    "bmipct": "BMI, 10 points",
    "sport[T.Sports]": "On a team",
    "media": "TV, 3 hours",
}
lk.plot.odds_ratios(everything, per=steps, names=names, xlabel="Odds ratio for trying to lose weight")

# %% [markdown]
# **Decide.** What do you tell the nurse about team sport?
#
# <details><summary>It is a much weaker guide than sex, if it is one at all</summary>
#
# **Yes.** The interval runs from odds about two fifths lower to nearly one half higher. That rules out
# anything like the gap between girls and boys, and no more.
#
# </details>
#
# <details><summary>It has nothing to do with trying to lose weight</summary>
#
# **No.** We failed to find an association, which is less than finding that there is none. Odds a third higher
# would fit these data too.
#
# </details>
#
# <details><summary>It protects students a little, since the odds ratio is below 1</summary>
#
# **No.** The estimate is below 1, but the interval reaches well above. And a survey cannot show that anything
# protects.
#
# </details>
#
# **Your turn.** Write her three or four sentences.
#
# <details><summary>One good answer</summary>
#
# > In a sample of 429 students, girls and heavier students were much more likely to say that they were trying
# > to lose weight. Even at an ordinary weight, about two girls in five were trying. Knowing about team sport
# > or television added nothing that we could detect, though the sample is too small to rule out a moderate
# > association. Our measures are rough: a count of teams says little about the pressure on a serious gymnast.
#
# A careful report would add that 71 students were lost to missing answers, and may be unlike the rest. The
# survey also samples whole schools and supplies weights, which we ignored, so these are not national
# estimates, and our intervals may be too narrow.
#
# </details>

# %% [markdown]
# ## What to remember
#
# - Let the question and the plots choose the models, and report every one that you tried.
# - Test a new predictor with the known ones already in the model.
# - After a large p-value, read the interval. It says which effects you have ruled out.
#
# Practise with [Two theories of the 2016 election](../04-inference/exercises/03-election.ipynb). Next:
# [Which students have driven drunk?](06-students.ipynb)

# %% [markdown]
# ## Optional: following Roback and Legler
#
# Their section 6.7 begins with summaries by sex, and a plot for television, which shows no steady trend.

# %%
bmi = youth.groupby(["sex", "lose.wt"], observed=True)[["bmipct"]].describe()
bmi["bmipct"][["count", "mean", "std"]].round(1)

# %%
lk.plot.empirical_logits(
    "lose.wt.01 ~ media + sex", youth, xlabel="Television (hours a day)", ylabel="Log odds of trying"
)

# %% [markdown]
# **Sex alone** has an odds ratio of 3.04, against 4.69 with BMI in the model. Girls and boys have almost the
# same mean percentile, so this is mostly the [non-collapsibility](../../book/glossary.md#non-collapsibility)
# that you met in [Confounding](../03-interpretation/04-confounding.ipynb).

# %%
sex_only = lk.glm("lose.wt.01 ~ female", youth)
lk.odds_ratios(sex_only).drop("Intercept")

# %% [markdown]
# **Separate slopes** for girls and boys gain almost nothing.

# %%
by_sex = lk.glm("lose.wt.01 ~ female * bmipct", youth)
lk.anova(sex_only, main, by_sex)

# %% [markdown]
# **Seven attempts** at sport and television, each tested against the model with sex and BMI:

# %%
extras = ["sport", "teams", "factor(teams)", "sport + sport:female + sport:bmipct"]
extras += ["media", "factor(media)", "media + media:female"]
larger = {}
for extra in extras:
    larger[extra] = lk.glm(f"lose.wt.01 ~ female + bmipct + {extra}", youth)
    p_value = lk.anova(main, larger[extra])["p_value"].iloc[-1]
    print(f"p = {p_value:.2f}, AIC {larger[extra].aic:.2f}: {extra}")

# %% [markdown]
# Every AIC is above the 440.88 of the simpler model.
#
# > **A common slip.** The models with `sport` and with `media` are not
# > [nested](../../book/glossary.md#nested-models), since neither contains the other. The difference between
# > their deviances is no test, and `lk.anova` refuses it. AIC can compare them, but 442.75 and 442.33 are too
# > close to rank.
#
# <details><summary>The same in R and in statsmodels</summary>
#
# ```r
# main <- glm(lose.wt.01 ~ female + bmipct, family = binomial, data = youth)
# sport <- update(main, ~ . + sport)
# media <- update(main, ~ . + media)
# anova(main, sport, test = "Chisq")
# AIC(main, sport, media)
# exp(confint(sport))
# ```
#
# ```python
# import numpy as np
# import statsmodels.formula.api as smf
#
# renamed = youth.rename(columns={"lose.wt.01": "trying"})
# result = smf.logit("trying ~ female + bmipct + sport", renamed).fit(disp=False)
# result.aic, np.exp(result.conf_int())
# ```
#
# </details>

# %%
sport_interactions = larger["sport + sport:female + sport:bmipct"]
percent = [100 * youth.groupby(name)["lose.wt.01"].mean() for name in ["sex", "sport", "media"]]
lk.published(
    "youth-risk-eda",
    youth.describe(),
    bmi,
    n_obs=len(youth),
    count=pd.crosstab(youth["sex"], youth["lose.wt"]),
    female_pct=100 * youth["female"].mean(),
    sports_pct=100 * (youth["teams"] > 0).mean(),
    lose_weight_pct=[100 * youth["lose.wt.01"].mean(), *percent],
    media_level_pct=100 * youth["media"].value_counts(normalize=True),
)
lk.published("youth-risk-female", sex_only)
lk.published("youth-risk-female-bmi", main)
lk.published("youth-risk-female-bmi-interaction", by_sex)
lk.published("youth-risk-sport", sport)
lk.published("youth-risk-sport-interactions", sport_interactions)
lk.published("youth-risk-media", media)
lk.published("youth-risk-female-vs-female-bmi", sex_only, main)
lk.published("youth-risk-female-bmi-vs-sport", main, sport)
lk.published(
    "youth-risk-sport-vs-media", drop=sport.deviance - media.deviance, df=sport.df_resid - media.df_resid
)
