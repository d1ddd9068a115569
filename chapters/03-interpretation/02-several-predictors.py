# %% [markdown]
# # Several predictors
#
# Grayson (1990) studied the Donner party to test some ideas from biology, among them that women withstand
# cold and famine better than men. But we know that age was tied to survival, and the oldest travellers were
# men. Did women fare better than men *of the same age*? To answer, we need a model with two predictors, one
# of which is not a number.

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import labkit as lk

lk.plot.use_style()

# %%
donner = lk.load("donner")
pd.crosstab(donner["Sex"], donner["Status"])

# %% [markdown]
# Ten women lived and five died, so their odds of surviving were 2. For men the odds were 10 to 20, or one
# half. Ignoring age, the [odds ratio](../../book/glossary.md#odds-ratio) for men against women is one
# quarter.

# %% [markdown]
# ## A category as a number
#
# A predictor whose values are categories is a **factor**, and the categories are its **levels**. An equation
# cannot multiply by "Male", so we make an **indicator** (or dummy variable): a column that is 1 for one level
# and 0 otherwise.

# %%
coded = donner.assign(male=(donner["Sex"] == "Male").astype(int))
coded.head(3)

# %%
lk.glm("Status ~ Age + male", coded).coef.round(3)

# %% [markdown]
# So, writing $\log(\text{odds})$ for the logit of $p$, the fitted model is
#
# $$\log(\text{odds}) = 3.230 - 0.078 \times \text{Age} - 1.597 \times \text{male}.$$
#
# That one equation holds two lines. Put in 0 for a woman and 1 for a man:
#
# | | Log odds of surviving |
# |---|---|
# | Women | $3.230 - 0.078 \times \text{Age}$ |
# | Men | $3.230 - 0.078 \times \text{Age} - 1.597$ |
#
# The level that has no indicator, here women, is the **reference level**. The indicator's coefficient says
# how far the other level lies from it.
#
# You will seldom make indicators yourself. Name a column of text in the formula, and it is done for you.

# %%
fit = lk.glm("Status ~ Age + Sex", donner)
fit

# %% [markdown]
# The coefficients are the same. The label `Sex[T.Male]` means "the indicator that `Sex` is `Male`". The
# heading names the reference, which by default comes first in the alphabet.
#
# A factor with four levels would get three indicators, each comparing one level with the reference.
#
# > **A common slip.** Your regions are coded 1 to 4, and the model gives them a single slope, as if region 4
# > were twice region 2. When numbers are only labels, write `factor(region)` in the formula.

# %% [markdown]
# ## Holding the other predictor fixed
#
# Take a woman and a man who are both 25.

# %%
at_25 = pd.DataFrame({"Age": 25, "Sex": ["Female", "Male"]})
at_25.assign(odds=fit.predict(at_25, scale="odds"), probability=fit.predict(at_25)).round(2)

# %% [markdown]
# His odds are a fifth of hers, and his probability is 36 percentage points lower.
# <!-- computed: 0.78 - 0.42 -->
#
# **Predict.** Now take a woman and a man who are both 45. Which comparison will be the same as at 25?
#
# <details><summary>The gap between their probabilities</summary>
#
# **No.** It would be in linear regression. But both probabilities fall with age, and the gap must close as
# they near zero.
#
# </details>
#
# <details><summary>The ratio of their odds</summary>
#
# **Yes.** At any age, his log odds are hers minus the same 1.597. A constant gap in log odds is a constant
# ratio of odds.
#
# </details>
#
# <details><summary>Both the gap and the ratio</summary>
#
# **No.** Only one of the two can stay fixed as the probabilities move. The model is built on log odds, and
# that decides which.
#
# </details>

# %%
at_45 = pd.DataFrame({"Age": 45, "Sex": ["Female", "Male"]})
at_45.assign(odds=fit.predict(at_45, scale="odds"), probability=fit.predict(at_45)).round(2)

# %% [markdown]
# Divide again: $0.15 / 0.75$ is a fifth, as before. The gap in probability has narrowed to 30 points. The
# picture shows both facts.

# %% tags=["hide-input"]
# Drawing code: run it, but you need not read it.
fig, (top, bottom) = plt.subplots(2, 1, figsize=(5, 5.8), sharex=True, layout="constrained")
for ax, scale in [(top, "link"), (bottom, "response")]:
    lk.plot.curve(fit, by="Sex", scale=scale, band=False, points=False, ax=ax)
    for pair in [at_25, at_45]:
        woman, man = fit.predict(pair, scale=scale)
        age = pair["Age"].iloc[0]
        ax.annotate("", (age, man), (age, woman), arrowprops={"arrowstyle": "<->", "color": "black"})
        ax.text(age + 0.8, 0.6 * man + 0.4 * woman, f"{woman - man:.2f}", size=12)
top.set(xlabel="", ylabel="Log odds of surviving")
bottom.set(xlabel="Age (years)", ylabel="Probability of surviving")
lk.plot.describe(
    fig,
    "Above, in log odds, the lines for women and men are parallel, 1.60 apart. Below, in probability, the gap is 0.36 at age 25 and 0.30 at age 45.",
)

# %% [markdown]
# When two people have the same age, the age term is the same for both and cancels. Only the coefficient of
# sex is left. That is all that **holding the other predictors fixed** means, however many predictors there
# are. Exponentiate the coefficient, and you have an **adjusted odds ratio**.

# %%
lk.odds_ratios(fit, per={"Age": 10}).drop("Intercept")

# %% [markdown]
# The sentence is the last lesson's, with one more part: it says what was held fixed.
#
# > In the Donner party, men had 0.20 times the odds of survival of women *of the same age* (95% confidence
# > interval 0.04 to 0.82).
#
# So allowing for age has not explained the women's advantage away.
#
# Among people of the same sex, ten more years multiply the odds by 0.457. With age alone in the model we had
# 0.514. The two numbers answer different questions, so expect a coefficient to move when other predictors
# come or go. <!-- computed: exp(-0.0665 * 10) -->
#
# **Your turn.** A man of 35 differs from a woman of 25 in two ways. Find his odds of surviving divided by
# hers, as `both_ways`.

# %%
per_year = fit.coef["Age"]
being_male = fit.coef["Sex[T.Male]"]
### BEGIN SOLUTION
both_ways = np.exp(10 * per_year + being_male)
### END SOLUTION

# %%
lk.key(
    "both_ways",
    both_ways,
    kind="odds ratio",
    mistakes={
        "You added the two odds ratios. Differences in log odds add, so odds ratios multiply.": np.exp(
            10 * per_year
        )
        + np.exp(being_male),
        "That allows for his sex, but he is also older.": np.exp(being_male),
        "That allows for his age, but not for his sex.": np.exp(10 * per_year),
        "That makes him one year older. How many years apart are they?": np.exp(per_year + being_male),
    },
)

# %% [markdown]
# <details><summary>Hint</summary>
#
# Add up the two differences in log odds, one for ten years and one for being male. Exponentiate last.
#
# </details>
#
# <details><summary>Answer</summary>
#
# ```python
# both_ways = np.exp(10 * per_year + being_male)
# ```
#
# His odds are less than a tenth of hers. Multiplying the two odds ratios gives the same:
# $0.457 \times 0.202 = 0.092$. <!-- computed: 0.457 * 0.202 -->
#
# </details>

# %% [markdown]
# ## Choosing the reference
#
# Grayson's question was about the advantage of women, which is easier to state with men as the reference.
# List the levels in the order that you want, reference first.

# %%
men_first = donner.assign(Sex=pd.Categorical(donner["Sex"], ["Male", "Female"]))
men_first_fit = lk.glm("Status ~ Age + Sex", men_first)
men_first_fit.coef.round(3)

# %% [markdown]
# The coefficient of sex has changed sign, and the intercept now describes men. It is the same model, and
# gives every traveller the same probability as before.
#
# **Your turn.** Check that claim. From these new coefficients, find the odds of survival of a woman of 30, as
# `her_odds`.

# %%
intercept, for_age, for_women = men_first_fit.coef
### BEGIN SOLUTION
her_odds = np.exp(intercept + 30 * for_age + for_women)
### END SOLUTION

# %%
lk.key(
    "her_odds",
    her_odds,
    kind="odds",
    mistakes={
        "That is for a man. Women are no longer the reference.": np.exp(intercept + 30 * for_age),
        "That compares her with a man. Her own odds need the intercept and her age too.": np.exp(for_women),
    },
)

# %% [markdown]
# <details><summary>Hint</summary>
#
# Add up her log odds, and then exponentiate. Which sex now needs a term of its own?
#
# </details>
#
# <details><summary>Answer</summary>
#
# ```python
# intercept, for_age, for_women = men_first_fit.coef
# her_odds = np.exp(intercept + 30 * for_age + for_women)
# ```
#
# Her odds are 2.42. The first fit gives the same without a term for sex:
# `np.exp(fit.coef["Intercept"] + 30 * fit.coef["Age"])`.
#
# </details>
#
# The new coefficient gives the adjusted odds ratio for women against men.

# %%
print(f"{np.exp(men_first_fit.coef['Sex[T.Female]']):.1f}")

# %% [markdown]
# **Your turn.** Write Grayson's sentence for him.
#
# <details><summary>One good answer</summary>
#
# "In the Donner party, women had 4.9 times the odds of survival of men of the same age." Did yours say "of
# the same age"? Without those words it describes the table of counts, where the ratio is 4.
#
# </details>

# %% [markdown]
# The data agree with Grayson's idea, then. They would look the same if the men had worn themselves out with
# heavier work, since we held age fixed and nothing else.
#
# Now that you can write such sentences, `lk.explain` can draft them for you. Tell it what to call the outcome
# and what the units are. Here it describes `fit`, in which women are the reference.

# %%
lk.explain(fit, outcome="survival", units={"Age": "years"}, per={"Age": 10})

# %% [markdown]
# Its p-values are smaller than those in the table of coefficients. It uses another test, and with only 45
# people the two can differ. Chapter 4 explains the methods that it names.

# %% [markdown]
# ## Check yourself
#
# The two lines of log odds are exactly parallel. Does that show that age mattered equally for men and women?
#
# <details><summary>Answer</summary>
#
# No. The formula `Age + Sex` has only one slope for age, so it would draw parallel lines through any data.
# [Interactions](06-interactions.ipynb) will let the slopes differ. Nor do the lines show where the data run
# out: no woman was over 50.
#
# </details>

# %% [markdown]
# ## What to remember
#
# - A factor enters the model as indicators, one for each level but the reference.
# - An adjusted odds ratio compares cases that differ in one predictor and agree on the others in the model.
#   Say so in your sentence.
# - Changing the reference level changes how the comparisons are written, and none of the predictions.
#
# <details><summary>The same in R and in statsmodels</summary>
#
# ```r
# fit <- glm(Status ~ Age + Sex, family = binomial, data = donner)
# exp(cbind(coef(fit), confint(fit)))
# men_first_fit <- glm(Status ~ Age + relevel(Sex, "Male"), family = binomial, data = donner)
# exp(coef(men_first_fit))
# ```
#
# ```python
# import numpy as np
# import statsmodels.formula.api as smf
#
# coded = donner.assign(survived=(donner["Status"] == "Survived").astype(int))
# result = smf.logit("survived ~ Age + C(Sex, Treatment('Male'))", coded).fit(disp=False)
# np.exp(result.params)
# ```
#
# </details>
#
# Practise on a factor with three levels in [Penalties on target](exercises/02-penalties.ipynb). Next:
# [Units and logarithms](03-units-and-logs.ipynb), with five predictors and three thousand men.

# %%
lk.published("donner-age-sex", fit)
lk.published("donner-age-sex-ref-male", men_first_fit)
