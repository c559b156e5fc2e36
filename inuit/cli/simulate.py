"""`inuit simulate`."""

import random
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import click

from inuit.analysis import simulation
from inuit.analysis.bots import BOTS
from inuit.analysis.estimates import Estimate
from inuit.analysis.simulation import Outcome, Summary
from inuit.cli import shell
from inuit.cli.options import PATH, jobs_option, json_option, rules_option
from inuit.game.ruleset_files import find_rules
from inuit.log import disk
from inuit.refusal import WrongCall
from inuit.views.columns import columns
from inuit.views.language import _, later, listed
from inuit.views.review import percent

_ENDS = {
    "fish": later("a full tub"),
    "floes": later("a hole in every floe"),
    "stopped": later("no end in sight"),
}


@shell.command(
    "simulate",
    "simulate --rules house.toml --players 4",
    "simulate --bot search --bot greedy --games 100 --seed 1",
)
@rules_option
@click.option(
    "--bot",
    "bots",
    multiple=True,
    type=click.Choice(list(BOTS)),
    help="A bot; repeat for each. Default: greedy.",
)
@click.option(
    "--players", type=click.IntRange(2, 4), metavar="N", help="Fill N seats; the last bot repeats."
)
@click.option(
    "--games",
    type=click.IntRange(1, 1_000_000),
    default=1000,
    show_default=True,
    metavar="N",
    help="How many games.",
)
@click.option(
    "--seed",
    type=click.IntRange(0, 2**32),
    metavar="N",
    help="Repeat an earlier run. Default: a new seed.",
)
@click.option("--save", type=PATH, metavar="FOLDER", help="Keep each game's record there.")
@jobs_option
@json_option
def simulate(
    rules: str,
    bots: Sequence[str],
    players: int | None,
    games: int,
    seed: int | None,
    save: Path | None,
    jobs: int | None,
    as_json: bool,
) -> None:
    """The bots change seats from game to game. A seed gives the same result on any machine."""
    if len(bots) > (players or 4):
        raise click.UsageError("There are more bots than seats.")
    ruleset, bots = find_rules(rules), list(bots or ["greedy"])
    bots += bots[-1:] * ((players or 2) - len(bots))
    seed = random.randrange(10**6) if seed is None else seed
    outcomes = simulation.simulate(ruleset, bots, games, seed, workers=jobs, keep=save is not None)
    if save:
        outcomes = _saved(
            outcomes, [save / f"game-{n:0{len(str(games))}}.jsonl" for n in range(1, games + 1)]
        )
    summary = simulation.summarise(shell.with_progress(outcomes, games, _("Playing")))
    if as_json:
        shell.print_json({"rules": ruleset.name, "seed": seed, **_summary_json(summary, bots)})
    else:
        shell.say(
            _(
                "Generated games: {n}. Rules: {rules}. Seed: {seed}.",
                n=games,
                rules=ruleset.name,
                seed=seed,
            ),
            "",
        )
        shell.say(*_summary_lines(summary, bots))


def _saved(outcomes: Iterable[Outcome], paths: Sequence[Path]) -> Iterator[Outcome]:
    if taken := next((path for path in paths if path.exists()), None):
        raise WrongCall("already-exists").at(source=str(taken))
    with disk.writing_to(paths[0].parent):
        paths[0].parent.mkdir(parents=True, exist_ok=True)
    for outcome, path in zip(outcomes, paths, strict=True):
        disk.save(path, outcome.record or b"")
        yield outcome


def _summary_json(summary: Summary, bots: Sequence[str]) -> dict[str, object]:
    return {
        "games": summary.games,
        "turns": summary.turns.as_json() | {"fewest": summary.shortest, "most": summary.longest},
        "ends": summary.ends,
        "first_seat": summary.first_seat.as_json(),
        "bots": [
            {"bot": bot, "wins": wins.as_json(), "points": points.as_json()}
            for bot, wins, points in zip(bots, summary.wins, summary.points, strict=True)
        ],
        "catches": {str(fish): dips for fish, dips in summary.catches.items()},
    }


def _with_error(estimate: Estimate) -> str:
    return f"{estimate.value:.1f} ±{estimate.error:.1f}"


def _summary_lines(summary: Summary, bots: Sequence[str]) -> Iterator[str]:
    turns, dips = summary.turns, sum(summary.catches.values())
    yield _(
        "Length: {mean} turns, from {fewest} to {most}.",
        mean=_with_error(turns),
        fewest=summary.shortest,
        most=summary.longest,
    )
    yield _(
        "Ended by: {ends}.",
        ends=listed(f"{_(_ENDS[end])} ({n})" for end, n in summary.ends.items()),
    )
    yield _(
        "The first seat wins {share}; an even share is {even}%.",
        share=percent(summary.first_seat),
        even=round(100 / len(bots)),
    )
    shares = ", ".join(f"{fish}: {n / dips:.0%}" for fish, n in summary.catches.items())
    yield _(
        "Dips in a game: {n}. Fish in a dip: {shares}.",
        n=round(dips / summary.games, 1),
        shares=shares or "-",
    )
    rows = [
        [bot, percent(wins), _with_error(points)]
        for bot, wins, points in zip(bots, summary.wins, summary.points, strict=True)
    ]
    yield from ["", *columns([[_("Bot"), _("Wins"), _("Points")], *rows], "<>>"), ""]
    yield _("± is half the width of a 95% confidence interval.")
