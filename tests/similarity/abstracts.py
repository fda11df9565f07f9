"""Invented abstracts: an original, its clone, and another study of the same subject."""

ORIGINAL = {
    "title": "Tidal sorting of gravel on sheltered beaches",
    "abstract": "Sheltered beaches store gravel that protects salt marshes from erosion. We traced painted pebbles "
    "along twelve transects during four winters and weighed the samples after drying. Spring tides carried flat "
    "pebbles to the upper shore, while round ones rolled into the runnels. Sorting was strongest where eelgrass "
    "damped the waves, so nourishment schemes should choose flat stones.",
}
CLONE = {
    "title": "How tides sort pebbles along a sheltered shore",
    "abstract": "Sheltered beaches hold gravel that guards salt marshes from erosion. Painted pebbles were traced "
    "along twelve transects during four winters. Spring tides carried flat pebbles to the upper shore, whereas "
    "round ones rolled into the runnels. Sorting was strongest where eelgrass damped the waves, and nourishment "
    "schemes should therefore prefer flat stones.",
}
NEXT_STUDY = {
    "title": "Burrowing crabs and the stability of gravel banks",
    "abstract": "Sheltered beaches store gravel that protects salt marshes from erosion. We counted burrows of crabs "
    "along twelve transects during four winters on the upper shore. Banks with dense colonies slumped twice as often "
    "after rain, and cages that excluded the animals halted the collapse within a season.",
}
RUSSIAN = {
    "title": "Перенос гальки приливами на защищённых пляжах",
    "abstract": "Исследован перенос окрашенной гальки на двенадцати профилях в течение четырёх зим. Сизигийные "
    "приливы выносят плоскую гальку к верхней границе пляжа, а округлая скатывается в ложбины.",
}
RUSSIAN_CLONE = {
    "title": "О приливном переносе гальки на защищенном пляже",
    "abstract": "Исследуется перенос окрашенной гальки по двенадцати профилям за четыре зимы. Сизигийный прилив "
    "выносит плоскую гальку к верхним границам пляжей, тогда как округлая скатывается в ложбину.",
}
PASSAGE = (
    "Each transect was walked at low water by two observers, who dug a shallow pit every five metres and sieved "
    "its contents on the spot before returning the stones to the place where they had lain."
)
