"""The home page's curve. The build runs this as a notebook's cell, and records the explorer that ends it."""

import numpy as np
import pandas as pd

import labkit as lk
from labkit.course.explore.controls import Slider
from labkit.course.explore.explorer import Explorer, Scene, new_panels
from labkit.display.plot.style import BLUE, GREY, VERMILION

donner = lk.load("donner")
fit = lk.glm("Status ~ Age", donner, success="Survived")


def chance(ages):
    return np.asarray(fit.predict(pd.DataFrame({"Age": ages})))


def backdrop():
    (panel,) = panels = new_panels(1)
    panel.figure.set_size_inches(4, 2.5)
    ages = np.linspace(15, 65, 101)
    panel.plot(donner["Age"], donner["Status"] == "Survived", "o", color=GREY, alpha=0.4)
    panel.plot(ages, chance(ages), color=BLUE, linewidth=2.5)
    panel.set(xlabel="Age", ylabel="Chance of survival", xlim=(13, 67), ylim=(-0.06, 1.06))
    return panels


def overlay(panels, age):
    (p,) = chance([age])
    panels[0].plot([age, age, 13], [-0.06, p, p], "o-", color=VERMILION, markevery=[1], markersize=9)
    return (
        f"Snowbound with the Donner party in 1846, a person of {age:g} had a {p:.0%} chance, says the model."
    )


alt = "Who survived in the Donner party, by age, with a fitted curve that falls as age rises."
Explorer(Scene(alt, {"age": Slider("Move the age", 15, 65, 1, 30)}, backdrop, overlay))  # noqa: B018
