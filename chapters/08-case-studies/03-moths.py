# %% [markdown] note="after chapter 6"
# # Does camouflage save a moth?
#
# The peppered moth comes in a light form and a dark one. As soot blackened the trees of industrial England,
# the dark form spread, and it became the textbook example of natural selection. The explanation was
# camouflage: birds eat the moths that they can see.
#
# Bishop (1972) put that to a test. He fixed dead moths of both forms to tree trunks at seven sites, from
# sooty Liverpool out to the pale bark of the Welsh countryside. A day later he counted how many were gone
# (Ramsey and Schafer, 2013).
#
# > **Did the birds take the moths that stood out from the bark?**
#
# You will turn the theory into a coefficient, test it, and say how far the evidence goes. You need the course
# as far as [Overdispersion](../06-extensions/02-overdispersion.ipynb). If you have been set the exercise
# [Moths on tree trunks](../06-extensions/exercises/04-moths.ipynb), do that first.

# %% [markdown]
# ## 1. Say what the theory predicts

# %%
import numpy as np
import pandas as pd

import labkit as lk

lk.plot.use_style()
moths = lk.load("moths")
moths.head(4)

# %% [markdown]
# Each site gives two rows, one for each form, or **morph**. `Distance` is in kilometres from Liverpool. Of
# the moths `Placed`, some were `Removed`.
#
# **Predict.** If camouflage works, what should the data show?
#
# <details><summary>Dark moths are taken less often at every site</summary>
#
# **No.** That would be an advantage of being dark, whatever the background. On pale bark, camouflage says the
# opposite.
#
# </details>
#
# <details><summary>Dark moths do worse, compared with light ones, the further out we go</summary>
#
# **Yes.** The theory is about how a *difference* changes with distance. That is an interaction.
#
# </details>
#
# <details><summary>Both morphs are taken less often far from the city</summary>
#
# **No.** That would tell us where the birds are, and nothing about what they can see.
#
# </details>

# %%
lk.plot.empirical_logits(
    "Removed/Placed ~ Distance + Morph",
    moths,
    xlabel="Distance from Liverpool (km)",
    ylabel="Log odds of removal",
)

# %% [markdown]
# The lines cross. Dark moths were taken less often than light ones at the two sites nearest the city, and
# more often at the other five.

# %% [markdown]
# ## 2. Fit a line for each morph
#
# Let $x$ be distance, and let $d$ be 1 for dark moths and 0 for light. The model is
#
# $$\log\frac{p}{1-p} = \beta_0 + \beta_1 d + \beta_2 x + \beta_3 d x.$$
#
# Light moths have slope $\beta_2$, and dark moths $\beta_2 + \beta_3$. So the theory says that $\beta_3$ is
# positive. In the formula, `Removed/Placed` is short for `Removed` with `trials="Placed"`.

# %%
binomial = lk.glm("Removed/Placed ~ Morph * Distance", moths)
binomial

# %% [markdown]
# It is: 0.0278, in the last row.
#
# **Your turn.** Ten more kilometres multiply a light moth's odds of removal by $e^{10\beta_2} = 0.91$. Find
# the factor for a dark moth, as `dark_ten`. <!-- computed: exp(-0.0929) -->

# %%
b0, b1, b2, b3 = binomial.coef
### BEGIN SOLUTION
dark_ten = np.exp(10 * (b2 + b3))
print(f"{dark_ten:.2f}")
### END SOLUTION

# %%
lk.key(
    "dark_ten",
    dark_ten,
    kind="odds ratio",
    mistakes={
        "`b3` is the difference between the two slopes. Add it to the light moths' slope.": np.exp(10 * b3),
        "That is for one kilometre.": np.exp(b2 + b3),
        "That is for a light moth.": np.exp(10 * b2),
    },
)

# %% [markdown]
# <details><summary>Hint</summary>
#
# Find the dark moths' slope first. Then multiply it by ten, and exponentiate.
#
# </details>
#
# <details><summary>Answer</summary>
#
# ```python
# b0, b1, b2, b3 = binomial.coef
# dark_ten = np.exp(10 * (b2 + b3))
# print(f"{dark_ten:.2f}")
# ```
#
# Every ten kilometres multiply a dark moth's odds of removal by 1.20, while a light moth's odds fall a
# little.
#
# </details>

# %% [markdown]
# ## 3. Decide how sure to be

# %%
lk.goodness_of_fit(binomial)[["deviance", "df", "p_value"]]

# %% [markdown]
# **Decide.** A deviance of 13.23 on 10 degrees of freedom passes the test of fit. But a bird that finds one
# moth may search the next trunk, and some sites must have more birds than others. Which standard errors would
# you report?
#
# <details><summary>The quasi-binomial ones, to be safe</summary>
#
# **Yes.** The design gives us a reason to expect extra scatter, and with 14 rows the test could easily miss
# it. If we are wrong, we lose a little precision.
#
# </details>
#
# <details><summary>The binomial ones, since the test passed</summary>
#
# **No.** Many analysts would. But a pass with 14 rows is weak evidence that the moths' fates were
# independent, and the design suggests that they were not.
#
# </details>
#
# <details><summary>Whichever give the smaller p-value</summary>
#
# **No.** Then the p-value would no longer mean what it says. Choose from the design, not from the result.
#
# </details>

# %%
quasi = binomial.update(family="quasibinomial")
quasi

# %% [markdown]
# The [dispersion](../../book/glossary.md#dispersion) is 1.27, so the standard errors are multiplied by its
# square root, which adds about an eighth to each. The [interaction](../../book/glossary.md#interaction) still
# stands, with $p = 0.012$.
#
# **Your turn.** Does colour matter at all? `one_line` below gives both morphs the same intercept and slope.
# Test it against `quasi`, and store in `f_value` the $F$ statistic: the drop in deviance for each coefficient,
# over the dispersion. You must choose whose dispersion.

# %%
one_line = lk.glm("Removed/Placed ~ Distance", moths, family="quasibinomial")
### BEGIN SOLUTION
f_value = (one_line.deviance - quasi.deviance) / 2 / quasi.dispersion
lk.anova(one_line, quasi)
### END SOLUTION

# %%
fall = one_line.deviance - quasi.deviance
each = fall / 2
lk.key(
    "f_value",
    f_value,
    mistakes={
        "That is the drop in deviance. Now divide by the coefficients added, and by a dispersion.": fall,
        "That is the drop for each coefficient. Now divide by a dispersion.": each,
        "Count the coefficients that `quasi` adds, and divide by that too.": fall / quasi.dispersion,
        "The smaller model's dispersion is swollen by the very terms under test.": each / one_line.dispersion,
        "That divides by the deviance over its df. Use the fit's `.dispersion`, which is Pearson's.": each
        / (quasi.deviance / quasi.df_resid),
    },
)

# %% [markdown]
# <details><summary>Hint</summary>
#
# Each fit has a `.deviance` and a `.dispersion`. Which model can you trust to measure the scatter, whether or
# not colour matters?
#
# </details>
#
# <details><summary>Answer</summary>
#
# ```python
# one_line = lk.glm("Removed/Placed ~ Distance", moths, family="quasibinomial")
# f_value = (one_line.deviance - quasi.deviance) / 2 / quasi.dispersion
# lk.anova(one_line, quasi)
# ```
#
# Use the larger model's, since a missing term can pass for overdispersion. $F = 8.02$ on 2 and 10 degrees of
# freedom, and $p = 0.008$. One line will not do for both morphs.
#
# </details>

# %% [markdown]
# ## 4. Say how large the effect is

# %%
lk.plot.curve(quasi, by="Morph", xlabel="Distance from Liverpool (km)", ylabel="Proportion removed")

# %% [markdown]
# At the far end, the model has nearly half the dark moths gone in a day, and under a quarter of the light.
# With an interaction there is no single odds ratio for dark against light, so we ask at both ends.

# %%
in_city = lk.contrasts(quasi, "Morph", at={"Distance": 0})
far_out = lk.contrasts(quasi, "Morph", at={"Distance": 50})
pd.concat({"0 km": in_city, "50 km": far_out})[["odds_ratio", "conf_low", "conf_high"]]

# %% [markdown]
# **Decide.** Read the two intervals. Which claim do they support?
#
# <details><summary>Dark moths were safer in the city, and light ones in the country</summary>
#
# **No.** That is what the estimates suggest, and what the theory says. But the interval for the city includes
# 1.
#
# </details>
#
# <details><summary>Colour mattered in the country, and made no difference in the city</summary>
#
# **No.** An interval that includes 1 does not show that there is no difference. This one also allows dark
# moths less than half the odds.
#
# </details>
#
# <details><summary>Light moths were safer in the country, and the city is undecided</summary>
#
# **Yes.** At 50 km the whole interval is above 1. At 0 km it leans the theory's way, but does not settle the
# matter.
#
# </details>
#
# **Your turn.** Answer the opening question in three sentences, for a biology class.
#
# <details><summary>One good answer</summary>
#
# > The further from Liverpool, the worse dark moths fared compared with light ones, as camouflage predicts
# > (quasi-binomial test, p = 0.012). At 50 km a dark moth had about 2.7 times the odds of being taken, while
# > in the city the data lean the other way without being conclusive. Distance only stands in for the colour
# > of the bark, and these moths were dead and placed by hand, whereas living ones choose where to rest.
#
# </details>

# %% [markdown]
# ## What to remember
#
# - A theory about how a difference changes is tested by an interaction, and reported at chosen values.
# - The design can justify a quasi-binomial model even when the test of fit finds nothing.
# - For an $F$ test, take the dispersion from the larger model.
#
# Next: [Who voted for the railroad?](04-alabama.ipynb)

# %% [markdown]
# ## Optional: following St. Clair
#
# **Parallel lines.** St. Clair's section 4.13.1 also fits the model without the interaction. It finds no
# clear trend with distance, because it averages a rising line and a falling one, and its dispersion jumps to
# 2.25.

# %%
parallel = lk.glm("Removed/Placed ~ Morph + Distance", moths, family="quasibinomial")
parallel

# %% [markdown]
# An $F$ test against `quasi` judges the interaction by taking it out, and agrees with the $t$ test of step 3.

# %%
lk.anova(parallel, quasi)

# %% [markdown]
# **Two estimates of the dispersion.** R and labkit divide Pearson's statistic by its degrees of freedom. By
# hand it is quicker to use the deviance, which gives a slightly smaller $F$ than that 9.39, and the same
# conclusion. Say which you used.

# %%
from scipy import stats

phi = quasi.deviance / quasi.df_resid
f_statistic = (parallel.deviance - quasi.deviance) / phi
print(f"dispersion {phi:.3f}, F {f_statistic:.2f}, p-value {stats.f.sf(f_statistic, 1, 10):.3f}")

# %% [markdown]
# **Two rows, one site.** The quasi-binomial model still treats the 14 rows as independent, yet at 30 km
# *both* morphs lie well below their lines. Giving each site its own intercept compares dark with light only
# within a site.

# %%
paired = moths.assign(dark=(moths["Morph"] == "dark").astype(int))
within = lk.glm("Removed/Placed ~ factor(Distance) + dark + dark:Distance", paired)
print(f"deviance {within.deviance:.2f} on {within.df_resid} df")
lk.tidy(within).tail(2)

# %% [markdown]
# The interaction is almost exactly what it was, and no extra scatter is left. Whatever made a site dangerous
# seems to have affected both morphs alike.
#
# <details><summary>The same in R and in statsmodels</summary>
#
# ```r
# quasi <- glm(Removed / Placed ~ Morph * Distance, family = quasibinomial, weights = Placed, data = moths)
# summary(quasi)
# anova(update(quasi, ~ Morph + Distance), quasi, test = "F")
# ```
#
# ```python
# import statsmodels.api as sm
# import statsmodels.formula.api as smf
#
# shares = moths.assign(share=moths["Removed"] / moths["Placed"])
# model = smf.glm("share ~ Morph * Distance", shares, family=sm.families.Binomial(), var_weights=shares["Placed"])
# model.fit(scale="X2", use_t=True).summary().tables[1]
# ```
#
# </details>

# %%
lk.published(
    "moths-eda",
    moths.describe(),
    n_obs=len(moths),
    n_locations=moths["Distance"].nunique(),
    count=moths["Morph"].value_counts(),
)
lk.published("moths-interaction", binomial)
lk.published("moths-interaction-quasi", quasi)
lk.published("moths-additive-quasi", parallel)
lk.published("moths-additive-vs-interaction-quasi", parallel, quasi)

# %%
widened = lk.tidy(binomial)["std_error"] * np.sqrt(phi)
lk.published("moths-interaction-quasi-deviance", dispersion=phi, std_error=widened)
lk.published(
    "moths-additive-vs-interaction-quasi-deviance",
    statistic=f_statistic,
    p_value=stats.f.sf(f_statistic, 1, quasi.df_resid),
)
