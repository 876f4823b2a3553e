"""The baked grid, and agents that walk it on the console."""
import itertools
import math

import numpy as np
import pytest

from support.director import direct
from support.harness import actor, shared

IDLE, WAITING, WALKING, ARRIVED, NO_PATH = range(5)


def block(name, position, size, rotation=(0, 0, 0), more=None, **collider):
    return actor(name, {"Collider": {"size": size, **collider}, **(more or {})}, position=position,
                 rotation=rotation)


FLOOR = block("Floor", (0, -0.5, 0), (12, 1, 12))
MAZE = [FLOOR, block("South", (-1.5, 1, -2), (9, 2, 0.1)), block("North", (1.5, 1, 2), (9, 2, 0.6))]


def grid(**properties):
    return actor("Grid", {"NavGrid": properties})


def agent(name, position, character=False, **properties):
    return actor(name, {"Agent": properties, **({"Character": {}} if character else {})},
                 position=position)


def trace(project, actors, frames, script=""):
    """Where the actor Walker is, and its status, every sixth tick."""
    direct(project, tick=f"""gbx_actor walker = gbx_find("Walker"); {script}
        gbx_vec3 at = gbx_world_position(walker);
        int status = gbx_get(walker, gbx_agent)->status;
        if (t % 6 == 5) gbx_log("%d %d %d %d", at.x, at.y, at.z, status);""")
    project.scene(actors, script="Director")
    run = project.run(frames=frames)
    rows = np.array([line.split() for line in run.log], int)
    return run, rows[:, :3] / 4096, rows[:, 3]


def test_the_grid_is_where_an_agent_can_stand(project):
    cases = [(block("Wall", (-4, 1, -4), (0.05, 2, 2)), None),
             (block("Kerb", (-1, 0.1, -4), (2, 0.2, 2)), 0.2),
             (block("Crate", (2, 0.5, -4), (2, 1, 2)), 1),
             (block("Low beam", (-4, 1.2, 0), (0.2, 0.2, 2)), None),
             (block("High beam", (-1, 2.2, 0), (0.2, 0.2, 2)), 0),
             (block("Ramp", (2, 0.5, 0), (2.4, 0.1, 2), (0, 0, 30)), 0.6),
             (block("Cliff", (-4, 0.5, 4), (2, 0.1, 2), (0, 0, 65)), None),
             (block("Ball", (-1.5, 0.3, 4), (0, 0, 0), shape="sphere", radius=0.25), None),
             (block("Trigger", (0, 1, 4), (0.3, 2, 2), trigger=True), 0),
             (block("Other layer", (1.5, 1, 4), (0.3, 2, 2), layer=1), 0),
             (block("Loose", (3, 1, 4), (0.3, 2, 2), more={"Body": {"mass": 1}}), 0),
             (block("Tower", (4.5, 2, -1), (2, 4, 2)), 4),
             (actor("Rim", position=(5.9, 0, 3)), None)]
    direct(project, begin="""GBX_EACH_TAGGED("case", each) {
        gbx_grid grid = gbx_nav_cells();
        gbx_cell cell = gbx_nav_cell_at(gbx_position(each));
        gbx_log("%d %d", grid.cells[cell.y * grid.width + cell.x], gbx_nav_position(cell).y); }""")
    project.scene([FLOOR, grid(mask=1, cell_size=0.25),
                   *({**each, "tags": ["case"]} for each, _ in cases)], script="Director")
    for line, (each, height) in zip(project.run().log, cases, strict=True):
        cost, y = map(int, line.split())
        assert cost == (255 if height is None else 0), each["name"]
        assert height is None or y / 4096 == pytest.approx(height, abs=0.12), each["name"]


@pytest.mark.parametrize("character, diagonals", [(False, True), (True, True), (True, False)])
def test_an_agent_walks_a_maze_by_nearly_the_shortest_way(project, character, diagonals):
    walker = agent("Walker", (-4, 0, -4), character, speed=4)
    run, places, statuses = trace(project, [*MAZE, grid(diagonals=diagonals), walker], 520,
                                  "if (t == 0) gbx_agent_go_to(walker, GBX_VEC3(4, 0, 4));")
    assert [status for status, _ in itertools.groupby(statuses)][-2:] == [WALKING, ARRIVED]
    assert places[-1] == pytest.approx((4, 0, 4), abs=0.2)
    corners = [(-4, -4), (3.3, -2.3), (3.3, -1.7), (-3.3, 1.4), (-3.3, 2.6), (4, 4)]
    shortest = sum(itertools.starmap(math.dist, itertools.pairwise(corners)))
    assert 0.95 < np.linalg.norm(np.diff(places, axis=0), axis=1).sum() / shortest < 1.15
    for x, _, z in places:
        assert not (abs(z + 2) < 0.15 and x < 3) and not (abs(z - 2) < 0.4 and x > -3)
    assert run.actor("Walker")["rotation"][1] == pytest.approx(80, abs=15)
    visited = [run.json[kind]["agent"]["cells_visited"] for kind in ("peaks", "totals")]
    assert visited[0] <= 48 < visited[1] and run.json["worst_frame_vblanks"] == 1


@pytest.mark.parametrize("character", [False, True])
def test_it_takes_the_stairs_to_a_ledge(project, character):
    stairs = [block(f"Step {i}", (1 + 0.15 * i, 0.125 + 0.25 * i, 4), (6 - 0.3 * i, 0.25, 2))
              for i in range(4)]
    _, places, statuses = trace(
        project, [FLOOR, *stairs, block("Ledge", (3, 0.5, 0), (2, 1, 6)), grid(),
                  actor("Flag", position=(3, 1, -2)),
                  agent("Walker", (1, 0, -2), character, speed=4, target="Flag")], 400)
    assert statuses[-1] == ARRIVED and places[-1] == pytest.approx((3, 1, -2), abs=0.2)


def test_it_says_when_a_door_is_shut_and_goes_when_it_opens(project):
    door = "gbx_nav_set_cost(GBX_VEC3(2, 0, -2.2), GBX_VEC3(7, 0, -1.8), %s);"
    _, places, statuses = trace(
        project, [*MAZE, grid(), actor("Flag", position=(4, 0, 0)),
                  agent("Walker", (4, 0, -4), target="Flag")], 200,
        f"if (t == 0) {door % 'GBX_CELL_WALL'} if (t == 60) {door % 'GBX_CELL_FREE'}")
    assert statuses[8] == NO_PATH and places[8] == pytest.approx((4, 0, -4), abs=0.01)
    assert statuses[-1] == ARRIVED and places[-1] == pytest.approx((4, 0, 0), abs=0.2)


def test_it_goes_round_mud(project):
    _, places, statuses = trace(
        project, [FLOOR, grid(), actor("Flag", position=(4, 0, 0)),
                  agent("Walker", (-4, 0, 0), target="Flag")], 270,
        "if (t == 0) gbx_nav_set_cost(GBX_VEC3(-1, 0, -2), GBX_VEC3(1, 0, 2), 40);")
    assert statuses[-1] == ARRIVED
    assert not ((np.abs(places[:, 0]) < 0.8) & (np.abs(places[:, 2]) < 1.8)).any()


def test_a_pack_chases_a_moving_target_keeps_apart_and_stops_when_it_is_gone(project):
    pack = [agent(name, (i - 4, 0, -4), target="Prey", speed=5, stop_distance=1.2)
            for i, name in enumerate(("Walker", *"ABCDE"))]
    run, _, statuses = trace(
        project, [*MAZE, grid(), actor("Prey", position=(4, 0, 0)), *pack], 560,
        """gbx_actor prey = gbx_find("Prey");
           if (t == 150) gbx_set_position(prey, GBX_VEC3(-4.5, 0, 4));
           if (t > 150 && t < 330) gbx_move(prey, GBX_VEC3(0.025, 0, 0));
           if (t == 520) gbx_destroy(prey);""")
    ends = [run.actor(each["name"])["position"] for each in pack]
    assert all(math.dist(end, (0, 0, 4)) < 2.6 and end[2] > 2.3 for end in ends)
    assert min(itertools.starmap(math.dist, itertools.combinations(ends, 2))) > 0.5
    assert statuses[-1] == IDLE


def test_with_no_grid_it_goes_straight_and_it_can_be_stopped(project):
    _, places, statuses = trace(project, [agent("Walker", (0, 1, 0), speed=2)], 120, """
        if (t == 0) gbx_agent_go_to(walker, GBX_VEC3(30, 0, 40));
        if (t == 60) gbx_agent_stop(walker);""")
    assert places[-1] == pytest.approx((1.2, 1, 1.6), abs=0.05) and statuses[-1] == IDLE


@pytest.mark.parametrize("acceleration", [1, 4])
def test_it_gathers_speed_and_brakes_at_its_acceleration(project, acceleration):
    _, places, statuses = trace(
        project, [agent("Walker", (0, 0, 0), speed=2, acceleration=acceleration)], 420,
        "if (t == 0) gbx_agent_go_to(walker, GBX_VEC3(3.6, 0, 4.8));")
    gone = np.linalg.norm(places, axis=1)
    speeds = np.diff(gone) * 10
    assert speeds[:22] == pytest.approx(np.minimum(acceleration * (np.arange(22) + 1.5) / 10, 2),
                                        abs=0.08)
    assert np.diff(speeds).min() * 10 > -1.1 * acceleration
    assert statuses[-1] == ARRIVED and speeds[-1] == 0
    assert gone[-1] == pytest.approx(6, abs=0.1)


@pytest.mark.parametrize("seconds", [0.25, 1])
def test_it_searches_for_a_moving_target_as_often_as_it_may(project, seconds):
    run, _, _ = trace(
        project, [FLOOR, grid(cells_a_tick=1000), actor("Prey", position=(-5, 0, 4)),
                  agent("Walker", (0, 0, -5), target="Prey", speed=0.5, repath_seconds=seconds)],
        200, 'gbx_move(gbx_find("Prey"), GBX_VEC3(0.05, 0, 0));')
    assert run.json["totals"]["agent"]["searches"] == pytest.approx(200 / 60 / seconds + 0.5, abs=1)


def test_a_character_finds_its_way_round_the_courtyards_wall(project):
    project.write("assets/level.glb", shared("levels/courtyard.glb").read_bytes())
    _, places, statuses = trace(
        project, [actor("Level", source="assets/level.glb"), grid(),
                  actor("Flag", position=(-4, 0, -9)),
                  agent("Walker", (-4, 0, 2), True, speed=5, target="Flag")], 400)
    assert statuses[-1] == ARRIVED and places[-1] == pytest.approx((-4, 0, -9), abs=0.3)


def test_a_grid_that_cannot_be_made_says_why(project):
    for actors, text in (([grid()], "it has nothing to walk on"),
                         ([FLOOR, grid(mask=2)], "on a layer that is in its mask"),
                         ([FLOOR, grid(size=(500, 0, 500), cell_size=0.5)], "1000 x 1000 cells"),
                         ([FLOOR, grid(agent_radius=9)], "no cell has room"),
                         ([FLOOR, grid(), grid()], "a scene has one NavGrid")):
        project.scene(actors)
        assert text in project.build(status=1).stderr


@pytest.mark.parametrize("settings, costs", [({"agent_height": 1, "max_slope": 20}, ["0", "255"]),
                                             ({"agent_height": 2, "max_slope": 40}, ["255", "0"])])
def test_the_grid_suits_its_agents_height_and_slope(project, settings, costs):
    direct(project, begin="""for (int x = -3; x <= 3; x += 6) {
        gbx_grid grid = gbx_nav_cells();
        gbx_cell cell = gbx_nav_cell_at((gbx_vec3){x * GBX_ONE, 0, 0});
        gbx_log("%d", grid.cells[cell.y * grid.width + cell.x]); }""")
    project.scene([FLOOR, grid(**settings), block("Beam", (-3, 1.4, 0), (0.2, 0.2, 2)),
                   block("Ramp", (3, 0.5, 0), (2.4, 0.1, 2), (0, 0, 30))], script="Director")
    assert project.run().log == costs
