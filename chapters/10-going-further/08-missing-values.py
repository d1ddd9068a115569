# %% [markdown]
# # Missing values
#
# What share of the Titanic's passengers survived, and how did their chances depend on age, sex and class? We know the
# fate of all 1,309. But for 263 of them, nobody recorded an age.
#
# You need [several predictors](../03-interpretation/02-several-predictors.ipynb) and the
# [bootstrap](../04-inference/07-simulation-and-bootstrap.ipynb).

# %%
import numpy as np
import pandas as pd
import statsmodels.api as sm
from formulaic import model_matrix
from scipy import stats

import labkit as lk

titanic = lk.load("titanic")
formula = "survived ~ age + sex + passengerClass"
complete = lk.glm(formula, titanic)
print(f"{complete.n_obs} rows used; average fitted chance of survival {complete.predict().mean():.1%}")

# %% [markdown]
# Like most software, `lk.glm` drops a row that has a gap. That is a
# [complete-case analysis](../../book/glossary.md#complete-case-analysis), and it says that 40.8% survived. (The
# fitted chances always average to the share among the rows used.) For once we can check.

# %%
print(f"really survived: {(titanic['survived'] == 'yes').mean():.1%}")
no_age = titanic["age"].isna()
no_age.groupby([titanic["passengerClass"], titanic["survived"]]).mean().unstack().round(2)

# %% [markdown]
# The true figure is 38.2%. The table gives the share with no age, and shows what went wrong. Ages are missing mostly
# in third class, where most people died. The rows that we kept are not a fair sample of the ship.
#
# ## When are complete cases enough?
#
# So the average is off. Are the *coefficients* off too? We can find out by experiment. Take the 1,046 complete rows
# and simulate their fates from our fit, so that we know the true coefficients. Then lose some ages on purpose.
#
# **Predict.** We erase most of the ages in third class, with no regard to who survived, and drop those rows. What
# happens to the coefficient for third class?
#
# <details><summary>It moves towards zero</summary>
#
# **No.** Fewer third-class passengers do make it less precise. But those who remain still died at the third-class
# rate.
#
# </details>
#
# <details><summary>It stays about the same</summary>
#
# **Yes.** A regression describes survival *given* the predictors. Having fewer rows of one kind does not change what
# happened to that kind.
#
# </details>
#
# <details><summary>It moves away from zero</summary>
#
# **No.** That would need us to lose more of the third-class survivors than of the third-class dead.
#
# </details>

# %%
rng = np.random.default_rng(1)
results = []
for _ in range(100):
    ship = complete.data.assign(survived=rng.binomial(1, complete.predict()))
    third, died = ship["passengerClass"] == "3rd", ship["survived"] == 0
    unlucky = rng.random(len(ship)) < 0.7  # 70% of those at risk lose their age.
    at_risk = {"nobody": False, "third class": third, "the dead": died, "third-class dead": third & died}
    for who, rows in at_risk.items():
        results.append(lk.glm(formula, ship[~(rows & unlucky)]).coef.rename(who))
effects = pd.DataFrame(results).groupby(level=0, sort=False).mean()
effects[["Intercept", "sex[T.male]", "passengerClass[T.3rd]"]].rename_axis("ages lost from").round(1)

# %% [markdown]
# | The chance of a gap depends on | Complete cases give |
# |---|---|
# | Nothing, or only the model's predictors | The right coefficients, less precisely |
# | The outcome alone | The right odds ratios but a wrong intercept, as in a [case-control study](../../book/glossary.md#case-control-study) |
# | The outcome and a predictor together | Wrong odds ratios, in general |
#
# In the last row of our experiment, half the disadvantage of third class has vanished. The two reassuring lines need
# the model to be right: if it lacks an interaction, its coefficients are a compromise that shifts with the mix of
# rows. And even at best, we throw away the sex, class and fate of 263 people for want of one number.
#
# ## Fill the gaps, many times
#
# Why not put the average age in each gap? Because the model would take our guesses for measurements. It would see 263
# people of exactly the same age, whatever their class or fate, and would claim a precision that we do not have.
#
# **Multiple imputation** is honest about guessing. To *impute* is to fill in a value, and there are three steps.
#
# 1. Fill each gap with a random, plausible value, given all else that we know of that person.
# 2. Fit the model to the filled table.
# 3. Repeat many times, and combine the fits. Their disagreement measures what the gaps have cost.
#
# For step 1, we predict age by linear regression and add noise of the usual size. We are unsure of that regression's
# coefficients too, so each time we give its rows new random weights. This shakes the line as a bootstrap sample would,
# but never leaves out a rare group. In the code, `model_matrix` turns the predictors into columns of numbers, and
# `line.scale` is the variance about the line.


# %%
def impute(data, column, predictors, rng):
    text = dict.fromkeys(data.select_dtypes("string"), object)  # model_matrix misreads this type.
    X = model_matrix(predictors, data.astype(text), na_action="raise").to_numpy()
    values = data[column].to_numpy(dtype=float, copy=True)
    gaps = np.isnan(values)
    if np.linalg.matrix_rank(X[~gaps]) < X.shape[1]:
        raise ValueError(f"A predictor has a level with no known {column}, or repeats what the others say.")
    weights = rng.exponential(size=(~gaps).sum())
    line = sm.WLS(values[~gaps], X[~gaps], weights / weights.mean()).fit()  # weighted least squares
    values[gaps] = rng.normal(line.predict(X[gaps]), np.sqrt(line.scale))
    return data.assign(**{column: values})


copies = [impute(titanic, "age", "survived + sex + passengerClass", rng) for _ in range(50)]
guesses = pd.DataFrame({f"copy {i + 1}": copies[i]["age"] for i in range(4)})
titanic.join(guesses.round())[no_age].iloc[[0, 50, 150]]

# %% [markdown]
# Each copy makes different guesses. Among the rows not shown, a few are even below zero, which does little harm: they
# are there to carry the right averages and spread, and nobody will read them as facts.
#
# **Predict.** We used `survived` to guess the ages, and will now use the ages to model `survived`. What does that do?
#
# <details><summary>It cheats, by inventing a link between them</summary>
#
# **No.** It does look circular. But the guesses only copy the link that is in the complete rows, noise and all.
#
# </details>
#
# <details><summary>It makes no difference either way</summary>
#
# **No.** One fifth of the ages are guesses, so how we make them does matter.
#
# </details>
#
# <details><summary>It keeps the real link: leaving it out would be the error</summary>
#
# **Yes.** Guesses made without the outcome have no link to it. They dilute the real link, and pull the slope towards
# zero.
#
# </details>

# %%
fits = [lk.glm(formula, copy) for copy in copies]
blind = [lk.glm(formula, impute(titanic, "age", "sex + passengerClass", rng)) for _ in range(50)]
for name, each in [("complete cases", [complete]), ("with the outcome", fits), ("without it", blind)]:
    print(f"{name}: slope of age {np.mean([fit.coef['age'] for fit in each]):.3f}")

# %% [markdown]
# Without the outcome, about a fifth of the slope is lost. Whatever is in your model must also be in the imputation,
# and that includes the outcome and any interactions. (To *predict* new cases is another matter: there the outcome is
# unknown, and must not be used.)
#
# ## Rubin's rules
#
# The combined estimate is the average of the $m$ estimates. Its variance has two parts: $W$, the average squared
# standard error *within* the fits, and $B$, the variance *between* their estimates.
#
# $$\text{SE} = \sqrt{W + \left(1 + \tfrac{1}{m}\right) B}$$
#
# **Your turn.** Three imputations give slopes of 0.4, 0.6 and 0.8, each with a standard error of 0.3. Store the
# combined standard error in `pooled_error`.
# <!-- constant: 0.4, 0.6, 0.8, 0.3 -->

# %%
### BEGIN SOLUTION
between = np.var([0.4, 0.6, 0.8], ddof=1)
pooled_error = np.sqrt(0.3**2 + (1 + 1 / 3) * between)
print(pooled_error.round(3))
### END SOLUTION

# %%
lk.key(
    "pooled_error",
    pooled_error,
    mistakes={
        "That is only the part within the fits. Add their disagreement.": 0.3,
        "That is the variance. Take its square root.": pooled_error**2,
        "Multiply B by 1 + 1/m, which allows for having so few copies.": np.sqrt(0.09 + between),
        "B is a sample variance: divide by m - 1, with `ddof=1`.": np.sqrt(0.09 + 4 / 3 * between * 2 / 3),
        "W is the average of the squared standard errors.": np.sqrt(0.3 + 4 / 3 * between),
    },
)

# %% [markdown]
# <details><summary>Hint</summary>
#
# $B$ is the sample variance of the three slopes, with a divisor of 2.
#
# </details>
#
# <details><summary>Answer</summary>
#
# ```python
# between = np.var([0.4, 0.6, 0.8], ddof=1)
# pooled_error = np.sqrt(0.3**2 + (1 + 1 / 3) * between)
# ```
#
# It is 0.379, well above what any one filled table admits to.
#
# </details>

# %% [markdown]
# Here are the rules for all the coefficients at once. The interval uses a $t$ distribution, because $B$ is estimated
# from only $m$ copies.


# %%
def pool(fits):
    m = len(fits)
    estimates = pd.DataFrame([fit.coef for fit in fits])
    within = pd.DataFrame([lk.tidy(fit)["std_error"] ** 2 for fit in fits]).mean()
    between = (1 + 1 / m) * estimates.var()
    estimate, error = estimates.mean(), np.sqrt(within + between)
    margin = stats.t.ppf(0.975, df=(m - 1) * (1 + within / between) ** 2) * error
    return pd.DataFrame(
        {"estimate": estimate, "std_error": error, "low": estimate - margin, "high": estimate + margin}
    )


pooled = pool(fits)
pooled.assign(complete=complete.coef, its_error=lk.tidy(complete)["std_error"]).round(3)

# %% [markdown]
# The coefficients have barely moved, as our experiment would suggest, since the gaps depend mostly on class. That is
# worth knowing, and worth reporting. The standard errors for sex and class have shrunk, because 263 people are back
# in the analysis. That for age has not: imputation invents no information.

# %%
average = np.mean([fit.predict().mean() for fit in fits])
print(f"average fitted chance of survival: {average:.1%}")

# %% [markdown]
# And the average is right again, as it must be now that every passenger counts.
#
# ## What imputation assumes
#
# We assumed that, among people of the same sex, class and fate, those with no recorded age were no older or younger
# than the rest. This is called **missing at random**, a poor name for "the gaps depend only on what we can see". The
# data cannot confirm it. If you doubt it, add five years to every imputed age, refit, and see whether your conclusion
# survives.
#
# ## What to remember
#
# - First count the gaps, and ask who has them.
# - Complete cases give sound coefficients if the gaps do not depend on the outcome, once the predictors are known.
#   Averages can still be wrong.
# - Impute with noise and with the outcome, 20 times or more, and combine the fits by Rubin's rules. Never average the
#   filled tables.
#
# <details><summary>The same in R, and with gaps in several columns</summary>
#
# ```r
# copies <- mice::mice(titanic, m = 50, method = "norm.boot", seed = 1, printFlag = FALSE)
# summary(mice::pool(with(copies, glm(survived ~ age + sex + passengerClass, family = binomial))))
# ```
#
# Our `impute` fills one numeric column from complete ones. With gaps in several, each is imputed from the others in
# turn, round and round. Here is that for a table of diabetes records with three incomplete columns.
#
# ```python
# def impute_several(data, columns, rng):
#     filled = data.fillna(data[columns].mean())  # only a starting point
#     for column in columns * 5:
#         others = " + ".join(data.columns.drop(column))
#         filled = impute(filled.assign(**{column: data[column]}), column, others, rng)
#     return filled
#
# women = lk.load("pima-gaps")
# pool([lk.glm("type ~ .", impute_several(women, ["bp", "skin", "bmi"], rng)) for _ in range(20)])
# ```
#
# For gaps in a column of labels, use R's mice. Be wary of two ready-made tools in Python. scikit-learn's imputers are
# made for prediction: by default they fill each gap once, with no noise, so standard errors come out too small. And
# statsmodels' `MICEData`, like mice's default method, copies values from a few similar rows. That is erratic when the
# other columns are all categories, as on the Titanic.
#
# </details>
#
# Next: [How many do I need?](09-sample-size.ipynb)

# %%
lk.published("titanic-complete", complete, average=complete.predict().mean())
lk.published("titanic-erased", estimate=effects)
lk.published("titanic-imputed", pooled, average=average, blind_slope=pool(blind).loc["age", "estimate"])
