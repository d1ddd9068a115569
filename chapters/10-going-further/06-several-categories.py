# %% [markdown]
# # Several categories
#
# Around 2001, British voters chose mainly among three parties: Labour, the Conservatives and the Liberal Democrats.
# Which of them gained from distrust of the European Union? The British Election Panel Study scored 1,525 voters on
# `Europe`, from 1 (keen on integration) to 11 (deeply sceptical).
#
# The response has three categories with no order. You need
# [probabilities from a model](../03-interpretation/05-probabilities.ipynb) and
# [deviance](../04-inference/03-deviance.ipynb).

# %%
import numpy as np
import pandas as pd
from formulaic import model_matrix
from scipy import stats
from statsmodels.discrete.discrete_model import MNLogit

import labkit as lk

lk.plot.use_style()
voters = lk.load("british-vote")
voters["vote"].value_counts()

# %% [markdown]
# ## Two parties at a time
#
# We know how to model two outcomes. So let us set the Conservatives aside, and compare the Liberal Democrats with
# Labour, the largest party.

# %%
two_parties = voters[voters["vote"] != "Conservative"]
pair = lk.glm("vote ~ Europe + age + gender", two_parties, success="Liberal Democrat")
lk.odds_ratios(pair, per={"Europe": 10}).loc[["Europe"]]

# %% [markdown]
# From one end of the scale to the other, the odds of a Liberal Democrat vote are multiplied by about 1.4. The
# interval includes 1, so a reporter writes cautiously: "if anything, sceptics were more likely to vote Liberal
# Democrat".
#
# **Predict.** Among *all* the voters, does that sentence hold?
#
# <details><summary>It must, as the odds ratio is above 1</summary>
#
# **No.** Those are the odds of Liberal Democrat *against Labour*. They rise if Labour loses voters faster, even while
# both parties lose them.
#
# </details>
#
# <details><summary>We cannot tell from this fit</summary>
#
# **Yes.** We left out a party. If sceptics flock to it, both of the others can shrink.
#
# </details>
#
# <details><summary>It must fail, as the interval includes 1</summary>
#
# **No.** An interval that includes 1 does not show the opposite. And this one is about a different question, the
# contest between two parties.
#
# </details>

# %%
attitude = pd.cut(voters["Europe"], [0, 4, 7, 11], labels=["keen (1-4)", "between (5-7)", "sceptical (8-11)"])
pd.crosstab(attitude, voters["vote"], normalize="index").round(2)

# %% [markdown]
# The Liberal Democrats had 26% of the keen voters and only 17% of the sceptics. Our sentence had it backwards. To
# talk about probabilities, we need all the parties in one model.
#
# ## One equation for each rival
#
# **Multinomial logistic regression** picks one category as the reference, here Labour. Each of the others gets an
# equation for its log odds against the reference:
#
# $$\log\frac{P(\text{Conservative})}{P(\text{Labour})} = \alpha_0 + \alpha_1 x_1 + \dots$$
#
# $$\log\frac{P(\text{Liberal Democrat})}{P(\text{Labour})} = \beta_0 + \beta_1 x_1 + \dots$$
#
# The equations are fitted together, by maximum likelihood. statsmodels takes the first category as the reference. It
# labels the others 0, 1 and so on, which is easy to misread, so we put their names back. It takes the predictors as a
# [design matrix](../../book/glossary.md#design-matrix), `X`, with a column of numbers for each coefficient.
# `model_matrix` makes one from the right side of a formula.

# %%
parties = ["Labour", "Conservative", "Liberal Democrat"]
vote = voters["vote"].astype("category").cat.set_categories(parties)
if vote.isna().any():  # MNLogit would take these rows without a word, and give wrong estimates.
    raise ValueError("Some responses are missing, or are not in the list. Drop or correct those rows.")
if vote.value_counts().min() == 0:
    raise ValueError("Nobody chose one of the categories. Take it out of the list.")
text = dict.fromkeys(voters.select_dtypes("string"), object)  # model_matrix misreads this type.
voters = voters.astype(text)
X = model_matrix("Europe + age + gender", voters, na_action="raise")  # Stop at a gap.
if np.linalg.matrix_rank(X) < X.shape[1]:
    raise ValueError("A predictor has a level with no rows, or repeats what the others say.")
fit = MNLogit(vote, X).fit(disp=False)
coef = fit.params.set_axis(parties[1:], axis=1)
coef.round(3)

# %% [markdown]
# Each point of scepticism multiplies the odds of Conservative against Labour by $e^{0.301} = 1.35$, at the same age
# and gender. For Liberal Democrat against Labour, the factor is $e^{0.038} = 1.04$, nearly what our two-party fit
# gave for one point. That fit was sound. Our reading of it was not.
# <!-- computed: exp(0.3014); exp(0.038) -->
#
# **Your turn.** The table has no column for Conservative against Liberal Democrat, but it holds the answer. Store in
# `against_lib_dem` the factor by which one point of scepticism multiplies those odds.

# %%
### BEGIN SOLUTION
against_lib_dem = np.exp(coef.loc["Europe", "Conservative"] - coef.loc["Europe", "Liberal Democrat"])
print(against_lib_dem.round(2))
### END SOLUTION

# %%
slopes = coef.loc["Europe"]
lk.key(
    "against_lib_dem",
    against_lib_dem,
    kind="odds ratio",
    mistakes={
        "Subtract the slopes, then exponentiate. It is the odds ratios that divide.": (
            slopes["Conservative"] / slopes["Liberal Democrat"]
        ),
        "That is Conservative against Labour.": np.exp(slopes["Conservative"]),
        "Subtract the two slopes. Adding them does not make Labour cancel.": np.exp(slopes.sum()),
        "Divide the two odds ratios. Do not subtract them.": -np.exp(slopes).diff().iloc[-1],
    },
)

# %% [markdown]
# <details><summary>Hint</summary>
#
# Divide the odds of Conservative against Labour by the odds of Liberal Democrat against Labour, and Labour cancels.
#
# </details>
#
# <details><summary>Answer</summary>
#
# ```python
# against_lib_dem = np.exp(coef.loc["Europe", "Conservative"] - coef.loc["Europe", "Liberal Democrat"])
# ```
#
# The factor is 1.30. Another reference would change every coefficient in this way, and leave every probability as it
# was.
#
# </details>

# %% [markdown]
# ## Read the probabilities
#
# To get a voter's probabilities, write down each party's odds against Labour. Labour's own are 1. Then divide each by
# the total. Here is a keen woman of 50, with `Europe` at 1.

# %%
log_odds = coef.loc["Intercept"] + 1 * coef.loc["Europe"] + 50 * coef.loc["age"]
odds = np.exp(log_odds).reindex(parties, fill_value=1)  # Labour gets the 1.
pd.DataFrame({"odds against Labour": odds, "probability": odds / odds.sum()}).round(2)

# %% [markdown]
# **Your turn.** Store in `sceptic` the probability of a Liberal Democrat vote for a woman of 50 with `Europe` at 11.

# %%
### BEGIN SOLUTION
her_odds = np.exp(coef.loc["Intercept"] + 11 * coef.loc["Europe"] + 50 * coef.loc["age"])
sceptic = her_odds["Liberal Democrat"] / (1 + her_odds.sum())
print(sceptic.round(2))
### END SOLUTION

# %%
hers = her_odds["Liberal Democrat"]
lk.key(
    "sceptic",
    sceptic,
    kind="probability",
    mistakes={
        "That leaves the Conservatives out of the total.": hers / (1 + hers),
        "That leaves Labour out of the total. Its odds against itself are 1.": hers / her_odds.sum(),
        "Those are her odds against Labour. Divide by the total of all three.": hers,
    },
)

# %% [markdown]
# <details><summary>Hint</summary>
#
# Change one number in the cell above. The total has three parts.
#
# </details>
#
# <details><summary>Answer</summary>
#
# ```python
# her_odds = np.exp(coef.loc["Intercept"] + 11 * coef.loc["Europe"] + 50 * coef.loc["age"])
# sceptic = her_odds["Liberal Democrat"] / (1 + her_odds.sum())
# ```
#
# It is 0.17, down from 0.27. Her odds against Labour went up, but the total went up by far more.
#
# </details>

# %% [markdown]
# For a summary of everyone, give all the voters the same score, keep their own ages and genders, and average their
# probabilities. `X.model_spec` builds the design matrix for the changed rows.


# %%
def shares_at(score):
    changed = X.model_spec.get_model_matrix(voters.assign(Europe=score))
    return fit.predict(changed).mean().set_axis(parties)


shares = pd.DataFrame({score: shares_at(score) for score in range(1, 12)}).T.rename_axis("Europe")
shares.loc[[1, 11]].round(2)

# %%
ax = shares.plot(style=["o-", "s-", "^-"], figsize=(5, 3.6), ylim=(0, 0.9))
ax.set(xlabel="Scepticism about Europe (1 to 11)", ylabel="Average probability of the vote")
lk.plot.describe(ax, "As scepticism grows, the Conservatives rise steeply, and both other parties fall.")

# %% [markdown]
# This is the picture to publish. Across the scale, the Conservatives' share rises from 7% to 55%. Labour's falls from
# 67% to 28%, and the Liberal Democrats' from 26% to 16%, *although their coefficient is positive*.
#
# ## Does a predictor matter?
#
# A predictor now has a coefficient in each equation, and each one's p-value depends on which party is the reference.
# So test them together, by the drop in deviance: twice the gain in `llf`, the log-likelihood. Here is the test of
# age.
#
# **Predict.** Age is one numeric column. How many degrees of freedom has its test?
#
# <details><summary>One</summary>
#
# **No.** That holds with two outcomes. Count the numbers that leave the table of coefficients when the row for age
# goes.
#
# </details>
#
# <details><summary>Two</summary>
#
# **Yes.** Age has a slope in each of the two equations, and the smaller model sets both to zero.
#
# </details>
#
# <details><summary>Three</summary>
#
# **No.** There are three parties, but the reference has no equation of its own.
#
# </details>

# %%
smaller = MNLogit(vote, X.drop(columns="age")).fit(disp=False)
drop, df = 2 * (fit.llf - smaller.llf), fit.params.size - smaller.params.size
print(f"drop {drop:.1f} on {df} df, p = {stats.chi2.sf(drop, df):.3f}")

# %% [markdown]
# There is evidence that age matters, even among voters who agree about Europe (p = 0.009). The coefficients say
# where: older voters lean to the Conservatives.
#
# ## What to remember
#
# - A multinomial model has one equation for each category but the reference. Each category needs enough cases to
#   support its equation.
# - A coefficient compares two categories. Its sign need not be the direction in which a probability moves, so plot
#   the probabilities.
# - Test a predictor in all the equations at once.
#
# <details><summary>The same in R</summary>
#
# ```r
# voters$vote <- relevel(voters$vote, "Labour")
# fit <- nnet::multinom(vote ~ Europe + age + gender, voters, trace = FALSE)
# summary(fit)
# colMeans(predict(fit, transform(voters, Europe = 11), type = "probs"))
# anova(update(fit, . ~ . - age), fit)
# ```
#
# </details>
#
# scikit-learn's `LogisticRegression` also accepts several categories, but it has no reference category and is
# penalised by default, so its coefficients will not match these. The exercise on
# [tenants](exercises/04-tenants.ipynb) sets this model against the ordered one. Next:
# [Ridge and lasso](07-ridge-and-lasso.ipynb).

# %%
errors = fit.bse.set_axis(parties[1:], axis=1)
lk.published("british-vote-pair", pair)
lk.published(
    "british-vote",
    estimate=coef,
    std_error=errors,
    probability=odds / odds.sum(),
    share=shares,
    log_likelihood=fit.llf,
    drop=drop,
    p_value=stats.chi2.sf(drop, df),
)
