# %% [markdown]
# # Likelihood
#
# Any intercept and any slope together make a logistic curve. Which pair should we choose for the data in front of
# us? We need a way to give each guess a score. Linear regression scores a line by its sum of squares. Logistic
# regression asks instead: *if this guess were true, how probable would our data be?*
#
# We return to the World Cup penalties of Roskes and colleagues (2011).

# %%
import matplotlib.pyplot as plt
import numpy as np
from scipy import stats
from scipy.special import expit

import labkit as lk

lk.plot.use_style()
soccer = lk.load("soccer")
soccer["kicks"] = soccer["scores"] + soccer["saves"]
soccer

# %% [markdown]
# ## Score a guess
#
# Start smaller still, with three imaginary kicks: a score, a score and a save. Guess that a kick scores with
# probability 0.9, and so is saved with probability 0.1. The chances of
# [independent](../../book/glossary.md#independence) outcomes multiply, so this guess gives our three kicks the
# probability <!-- constant: 0.9, 0.1 -->

# %%
print(f"{0.9 * 0.9 * 0.1:.3f}")

# %% [markdown]
# That number, 0.081, is the [**likelihood**](../../book/glossary.md#likelihood) of the guess: take the probability
# that it gave to each thing that happened, and multiply.
#
# **Your turn.** A rival guesses that a kick scores with probability 0.6. Find the likelihood of that guess, for
# the same three kicks in the same order. Whose guess is better? <!-- constant: 0.6 -->

# %%
### BEGIN SOLUTION
rival = 0.6 * 0.6 * 0.4
### END SOLUTION

# %%
lk.key(
    "rival",
    rival,
    mistakes={
        "The third kick was saved. Use the probability of what happened.": 0.6**3,
        "The rival's chance of a save is one minus the rival's chance of a score.": 0.6 * 0.6 * 0.1,
        "Multiply the three probabilities. Do not add them.": 0.6 + 0.6 + 0.4,
        "That allows the save to come anywhere. Keep to the one order.": 3 * rival,
        "You have left out the save.": 0.6**2,
    },
)

# %% [markdown]
# <details><summary>Hint</summary>
#
# There are three factors, one for each kick. What probability does the rival give to a save?
#
# </details>
#
# <details><summary>Answer</summary>
#
# ```python
# rival = 0.6 * 0.6 * 0.4
# ```
#
# The rival's 0.144 beats our 0.081. We did better on both scores, but paid heavily for calling a save so unlikely.
#
# </details>
#
# ## Find the best guess
#
# Now the first row of the real table: against keepers whose team was behind, 22 of 24 kicks scored.
# `stats.binom.pmf` does the multiplying for a [binomial count](../../book/glossary.md#binomial-count), and allows
# for the saves coming in any order.
#
# **Predict.** Nearly every kick scored. Which guess at the probability of scoring has the highest likelihood?
#
# <details><summary>0.8</summary>
#
# **No.** It is the nearest to the other row of the table, but only these 24 kicks are being scored. This guess
# expects about five saves.
#
# </details>
#
# <details><summary>0.9</summary>
#
# **Yes.** It expects between two and three saves, and there were two.
#
# </details>
#
# <details><summary>0.99</summary>
#
# **No.** It does best on each of the 22 scores. But it calls a save a one-in-a-hundred event, and there were two
# of them.
#
# </details>

# %%
for guess in [0.5, 0.8, 0.9, 0.99]:
    print(f"if p = {guess:.2f}, then 22 of 24 has probability {stats.binom.pmf(22, 24, guess):.5f}")

# %% [markdown]
# If kicks were coin tosses, our result would turn up about twice in 100,000 tries. Under the best of the four
# guesses it would turn up 27% of the time. Try every value, and you get a hill.

# %% tags=["hide-input"]
# Draws the likelihood of every guess.
guesses = np.linspace(0.5, 1, 251)
_, ax = plt.subplots(figsize=(5, 3.4))
ax.plot(guesses, stats.binom.pmf(22, 24, guesses), linewidth=2.5)
ax.axvline(22 / 24, color="C1", linestyle="--", label="The peak, at 22/24")
ax.set(xlabel="Guess at the probability of scoring", ylabel="Likelihood")
ax.legend(loc="upper left")
lk.plot.describe(ax, "The likelihood has one peak, at 22/24, and a long tail towards lower probabilities.")

# %% [markdown]
# Along this curve the data stay fixed and the guess moves. The guess at the peak is the [**maximum likelihood
# estimate**](../../book/glossary.md#maximum-likelihood-estimate). Here it is just what common sense suggests, the
# observed proportion. The method earns its keep on problems where common sense has no suggestion.
#
# > **A common slip.** "There is a 27% chance that $p$ is 0.9." No: there is a 27% chance of 22 scores *if* $p$ is
# > 0.9. A likelihood means little until you compare it with another, for the same data.
#
# ## Add logarithms instead of multiplying
#
# Every further kick multiplies the likelihood by a number below 1. With thousands of rows, the product is too
# small for a computer to hold.

# %%
print(f"2,000 coin tosses: likelihood {0.5**2000}, its logarithm {2000 * np.log(0.5):.1f}")

# %% [markdown]
# The likelihood has been rounded to zero, but its [logarithm](../../book/glossary.md#logarithm) is an ordinary
# number. So we work with the [**log-likelihood**](../../book/glossary.md#log-likelihood). Logarithms turn
# multiplying into adding, so the recipe becomes: *take the log of the probability given to each thing that
# happened, and add them up.*
#
# A larger number always has a larger logarithm, so the peak stays where it was. And a probability is below 1, so
# its logarithm is negative: **closer to zero is better**, and −5 beats −40.
#
# ## Two unknowns
#
# Now take both rows, with $x = 1$ when the keeper's team is behind and $x = 0$ otherwise:
#
# $$\operatorname{logit}(p) = \beta_0 + \beta_1 x.$$
#
# A guess is now a pair of numbers, an intercept and a slope. The pair gives each row a probability of scoring.
# `logpmf` gives the log of the probability of that row's count, and we add the two rows.


# %%
def log_likelihood(intercept, slope):
    p = expit(intercept + slope * soccer["behind"])
    return stats.binom.logpmf(soccer["scores"], soccer["kicks"], p).sum()


print(f"intercept 0, slope 0: {log_likelihood(0, 0):.2f}")
print(f"intercept 1, slope 0: {log_likelihood(1, 0):.2f}")
print(f"intercept 1, slope 1: {log_likelihood(1, 1):.2f}")

# %% [markdown]
# The first guess treats every kick as a coin toss, and scores −44.33. Raising the intercept to 1 brings that up to
# −7.84, and a slope of 1 improves it to −5.37.
#
# Can you do better? The explorer draws the hill from above, like a walker's map: each ring joins guesses of equal
# height, and its label says how far below the top they are. Use the sliders to reach the top, and watch the other
# panel as you climb.

# %%
lk.explore.likelihood(intercept=1, slope=0)

# %% [markdown]
# At the summit, your two probabilities land on the two observed proportions. That tells us how to find it exactly.
# When $x = 0$ the log odds are just $\beta_0$, so the best intercept is the observed log odds of the keepers who
# were not behind. When $x = 1$ they are $\beta_0 + \beta_1$, and must match the row with 22 scores and 2 saves.

# %%
best_intercept = np.log(141 / 39)
best_slope = np.log(22 / 2) - best_intercept
print(f"intercept {best_intercept:.4f}, slope {best_slope:.4f}")

# %% [markdown]
# Both should be near where you left the sliders.
#
# **Your turn.** Suppose that the keepers who were behind had saved 4 of their 24 kicks, and that the other row was
# unchanged. Find the best slope for that table.

# %%
### BEGIN SOLUTION
other_slope = np.log(20 / 4) - best_intercept
### END SOLUTION

# %%
lk.key(
    "other_slope",
    other_slope,
    kind="log odds",
    mistakes={
        "That is the intercept and the slope together. Take the intercept away.": np.log(20 / 4),
        "Odds are scores over saves, not scores over kicks.": np.log(20 / 24) - best_intercept,
        "Take the logarithm of the odds before you subtract.": 20 / 4 - best_intercept,
        "There are still 24 kicks, so more saves mean fewer scores.": np.log(22 / 4) - best_intercept,
    },
)

# %% [markdown]
# <details><summary>Hint</summary>
#
# Find the log odds of the new row. How much must be added to `best_intercept` to reach them?
#
# </details>
#
# <details><summary>Answer</summary>
#
# ```python
# other_slope = np.log(20 / 4) - best_intercept
# ```
#
# The slope is 0.32, the difference between the log odds of the two rows. The intercept stays as it was.
#
# </details>
#
# Now let `lk.glm` climb the hill for the real table. For counts, write the response as `cbind(successes, failures)`.
# The name comes from R, and means "bind these columns together".

# %%
fit = lk.glm("cbind(scores, saves) ~ behind", soccer)
print(f"intercept {fit.coef['Intercept']:.4f}, slope {fit.coef['behind']:.4f}")
print(f"log-likelihood {fit.log_likelihood:.3f}")
print(f"exp(slope) {np.exp(fit.coef['behind']):.2f}")

# %% [markdown]
# It finds the same summit, at a height of −3.895. Estimates are written with hats, $\hat\beta_0$ and
# $\hat\beta_1$, to tell them from the unknown true values.
#
# You have seen that last number before. The slope is a difference of two log odds, and subtracting logarithms
# divides the numbers. So the slope is the log of an [odds ratio](../../book/glossary.md#odds-ratio), and
# $e^{\hat\beta_1} = 3.04$ is the very odds ratio that we took from the two-by-two table.
#
# ## Compare two explanations
#
# What if being behind made no difference? The slope would be 0, and the best intercept would be the log odds of
# all the kicks together: 163 scores to 41 saves.

# %%
gap = fit.log_likelihood - log_likelihood(np.log(163 / 41), 0)
print(f"lower by {gap:.2f}, and exp({gap:.2f}) = {np.exp(gap):.1f}")

# %% [markdown]
# A gap between log-likelihoods is the log of a [**likelihood ratio**](../../book/glossary.md#likelihood-ratio).
# The data are 4.0 times as probable under our best fit as under "no difference". That is less impressive than it
# sounds, since a model with an extra coefficient nearly always fits somewhat better by luck. Chapter 4 turns this
# gap into a test.
#
# <details><summary>Optional: the likelihood in symbols</summary>
#
# Row $i$ has $y_i$ successes in $m_i$ trials, and the guess gives it the probability $p_i$. With $\prod$ for
# "multiply over the rows" and $\sum$ for "add over the rows",
#
# $$L = \prod_i \binom{m_i}{y_i} p_i^{y_i} (1 - p_i)^{m_i - y_i},$$
#
# $$\ell = \log L = \sum_i \{y_i \log p_i + (m_i - y_i) \log(1 - p_i)\} + \text{constant}.$$
#
# The constant comes from the $\binom{m_i}{y_i}$ terms, which are the same for every guess and so cannot move the
# peak. For 0/1 rows, $m_i = 1$ and the constant is 0. In terms of the log odds $\eta_i$, each term of the sum is
# $y_i \eta_i - m_i \log(1 + e^{\eta_i})$.
#
# </details>
#
# ## Check yourself
#
# **1.** One model has a log-likelihood of −120 and another, for the same data, of −118. Which fits better, and by
# what likelihood ratio?
#
# <details><summary>Answer</summary>
#
# The second, which is closer to zero. The gap is 2, so the data are $e^2 = 7.4$ times as probable under it.
# <!-- computed: exp(2) -->
#
# </details>
#
# **2.** Roskes and colleagues argued that keepers whose team is behind tend to dive to the right, and that this
# costs goals because kickers aim left and right equally often. Could our likelihood test that?
#
# <details><summary>Answer</summary>
#
# No: it judges a model only by the data it is given, and ours record neither dives nor aims. The argument also
# needs care. If kickers pick each side half the time and the keeper is guessing, he guesses correctly half the
# time whichever way he leans. A bias costs goals only if, say, kickers exploit it, or it replaces reading the
# kick.
#
# </details>
#
# ## What to remember
#
# - The likelihood of a guess is the probability that it gives to the data we saw. The estimates are the guess at
#   the peak.
# - The log-likelihood adds up the log of the probability given to each outcome. Closer to zero is better.
# - With one 0/1 predictor, $e^{\hat\beta_1}$ is the odds ratio of the two-by-two table.
#
# <details><summary>The same in R and in statsmodels</summary>
#
# In R:
#
# ```r
# fit <- glm(cbind(scores, saves) ~ behind, family = binomial, data = soccer)
# coef(fit)
# logLik(fit)
# ```
#
# statsmodels warns when a model matches every row exactly, so we give it one row for each kick. Its log-likelihood
# then differs from ours by a constant, which cannot move the peak.
#
# ```python
# import pandas as pd
# import statsmodels.formula.api as smf
#
# cells = pd.DataFrame({"behind": [1, 1, 0, 0], "scored": [1, 0, 1, 0]})
# each_kick = cells.loc[cells.index.repeat([22, 2, 141, 39])].reset_index(drop=True)
# smf.logit("scored ~ behind", each_kick).fit(disp=False).params
# ```
#
# </details>
#
# Next: [How the model is fitted](03-fitting.ipynb), when no formula gives the answer.

# %%
lk.published("soccer-behind", fit)
