"""A recipe for each shipped language."""

from morphlex.training.rebuild.recipes.english import EnglishRecipe
from morphlex.training.rebuild.recipes.nepali import NepaliRecipe
from morphlex.training.rebuild.recipes.persian import PersianRecipe
from morphlex.training.rebuild.recipes.recipe import Recipe

RECIPES: dict[str, Recipe] = {
    each.code: each for each in (EnglishRecipe(), PersianRecipe(), NepaliRecipe())
}

__all__ = ["RECIPES", "Recipe"]
