"""The wording of the sample. The district and all its figures are made up."""

HEAD = "Survey of the Harrow Creek District"

LEFT_COLUMN = """\
The Harrow Creek district lies on the eastern slope of a low range, about forty miles from the nearest railway. \
The creek has cut a narrow valley through beds of limestone and shale, and the older rocks are well exposed along \
its banks.
Copper was first noticed in the gravel of the creek, and the veins were traced up the slope during the following \
summer. Most of the early workings are now caved, but the dumps still show the character of the ore.
The main vein strikes north and dips steeply to the west. It has been followed for 1,250 feet on the surface, and \
its width ranges from a few inches to nine feet. The walls are firm, and little timber is needed to hold them."""

RIGHT_COLUMN = """\
The ore is a mixture of quartz and sulphide minerals. Near the surface it is stained green and brown, and below \
the water level it is grey and hard. A body of granodiorite cuts the limestone at the head of the valley, and the \
richest ore lies within a short distance of the contact.
Four holes were drilled from the floor of the lower tunnel. Hole DDH-02 cut the vein at a depth of 310 feet, where \
the core held 4.75 per cent of copper. The other holes were not so rich, although each of them found some ore.
Water for a mill can be taken from the creek in all but the driest months, and the timber on the upper slopes is \
enough to supply the"""

SECOND_PAGE = """\
mine for many years. The road down the valley is steep, and it cannot be used by heavy wagons after rain.
The samples were split at the mine and assayed twice. The table gives the mean of the two results for each hole. \
The best of them, 4.75 per cent of copper in hole DDH-02, agrees well with the samples cut from the tunnel above \
it. Silver is present in every sample, but the amount is too small to pay for separate treatment."""

TABLE = [
    ("Hole", "Depth (feet)", "Copper (%)", "Silver (oz)"),
    ("DDH-01", "240", "1.05", "0.8"),
    ("DDH-02", "310", "4.75", "2.6"),
    ("DDH-03", "365", "2.10", "1.4"),
    ("DDH-04", "420", "0.62", "0.3"),
]

AFTER_TABLE = """\
The vein does not continue south of the fault. No work should be done in that direction until the ground has been \
mapped with more care, and the next holes should be placed to the north of the present tunnel."""

CAPTION = "Figure 1. Section through the main vein, looking north."

MILL_PAGES = [
    """\
The mill was built in the spring and began to treat ore in the first week of June. It stands on the north bank of \
the creek, a short way below the mouth of the lower tunnel, so that the cars can be run straight to the bins. Power \
comes from a water wheel, and a small steam engine is kept ready for the dry season.
During its first year the mill treated 8,400 tons of ore. The stamps were idle for nineteen days while the ditch \
was being repaired, and for six days more when the road was closed by snow. The foreman reports that the machinery \
is in good order and that no large repairs will be needed before the end of next summer.""",
    """\
The ore is first broken in a crusher and then passes to ten stamps. The fine sand is carried by water over a row \
of tables, where the heavy minerals settle and the lighter rock is washed away. The product is dried on an iron \
floor, packed in sacks, and hauled to the railway by wagon twice in each month.
The cost of milling was 2.35 dollars for each ton, which is somewhat less than had been expected. Labour accounts \
for more than half of this sum. The remainder was spent on oil, iron, firewood and the other supplies that must be \
brought up the valley from the town at the foot of the range.""",
    """\
The product of the tables was sampled at the end of every shift, and the samples for each week were mixed and sent \
to the smelter for assay. Over the whole year the concentrate held 41.91 per cent of copper. The loss in the sand \
that went to the creek was greatest in the autumn, when the supply of water was low and the tables could not be \
kept clean.
A second row of tables would save much of this loss. There is room for it on the lower floor of the present \
building, and the wheel gives enough power to drive it. The work could be done during the winter, when the mill is \
often short of ore and the men are free for other tasks.""",
]

# What a poor OCR program makes of worn type.
MISREADINGS = {"th": "tb", "m": "rn", "ee": "ce", "li": "h", "and": "aud", "on": "ou", "ed": "cd"}

ANCHORS = [
    ("id", "document", "page", "quote"),
    (
        "right",
        "harrow-creek",
        "1",
        "Hole DDH-02 cut the vein at a depth of 310 feet, where the core held 4.75 per cent of copper.",
    ),
    (
        "crosses-a-page",
        "harrow-creek",
        "1",
        "the timber on the upper slopes is enough to supply the mine for many years",
    ),
    ("cites-the-printed-number", "harrow-creek.pdf", "12", "The vein does not continue south of the fault."),
    ("wrong-digit", "harrow-creek", "1", "It has been followed for 1,350 feet on the surface"),
    ("on-a-scan", "mill-record", "1", "During its first year the mill treated 8,400 tons of ore."),
    ("on-a-damaged-numeral", "typescript", "1", "the concentrate held 41.9l per cent of copper"),
    ("in-merged-columns", "harrow-creek-merged", "1", "Copper was first noticed in the gravel"),
]

# What the careless converter does to the faithful one's Markdown.
FAULTS = {
    "1,250 feet": "1,520 feet",
    "does not continue": "does continue",
    "| DDH-03 | 365 | 2.10 | 1.4 |\n": "",
    "to pay for separate treatment.": "to pay for separate treatment. Gold was found in two of the holes.",
}
