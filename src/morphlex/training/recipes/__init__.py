"""A recipe for each shipped language."""

from morphlex.training.recipes.english import EnglishRecipe
from morphlex.training.recipes.nepali import NepaliRecipe
from morphlex.training.recipes.persian import PersianRecipe
from morphlex.training.recipes.recipe import Recipe

RECIPES: dict[str, Recipe] = {
    each.code: each for each in (EnglishRecipe(), PersianRecipe(), NepaliRecipe())
}

__all__ = ["RECIPES", "Recipe"]
