#include "../real_builds.hpp"
#include "../report.hpp"
#include "hostile_room.hpp"
#include "scenes/awkward.hpp"

#include <format>
#include <fstream>
#include <future>
#include <utility>

// One member does what once froze a room, while a bystander goes on building.
namespace trowel::bench {
namespace {

using namespace std::chrono_literals;
using scenes::awkward_build;
using scenes::Layout;
using scenes::parts_of;

bots::GameFiles hostile_game(bool allows_overlap = true, std::string starter = "") {
    return {std::format(R"(name = "Hostile"
parts.overlap = {}
pieces.floor.slot = "floor"
pieces.wall.slot = "wall"
pieces.flag.claim_radius = 2
)",
                        allows_overlap),
            std::move(starter)};
}

PlacePieces rows_of(const std::string& piece, int count, int spacing = 1) {
    PlacePieces command{piece, {}};
    for (int index = 0; index < count; ++index) {
        command.placements.push_back({Cell{index % 100, 0, index / 100} * spacing});
    }
    return command;
}

IdRange build(HostileRoom& room, const Command& command) {
    const Answer answer = room.ask(command);
    if (answer.refusal) {
        throw std::runtime_error("a hostile scene could not be built: " + answer.refusal->detail);
    }
    return answer.created;
}

void report_bystander(Report& report, HostileRoom& room, const std::string& what) {
    report.add({"Bystander's worst reply: " + what, "ms", room.bystanders_worst_reply()});
}

/// Measures one command, with the member's own wait as the peer.
void report_command(Report& report, HostileRoom& room, const std::string& what, const Command& command) {
    room.begin_measuring();
    const std::optional<Refusal> refusal = room.ask(command).refusal;
    report.add({"Bystander's worst reply: " + what,
                "ms",
                room.bystanders_worst_reply(),
                std::format("the member's, {}", refusal ? name_of(refusal->reason) : "ok"),
                {room.member.replies.percentile(1) / 1000}});
}

void measure_calm(Report& report) {
    HostileRoom room(hostile_game());
    room.begin_measuring();
    room.wait_for(3s);
    report_bystander(report, room, "nobody else builds");
}

void measure_floors_on_slabs(Report& report) {
    for (const bool is_anchored : {true, false}) {
        HostileRoom room(hostile_game());
        build(room, PlaceParts{std::vector(10'000, Part{{Shape::block, {200, -0.5, 200}, {600, 1, 600}}})});
        build(room, PlaceParts{{{.solid = {.position = {-9000, 1, 0}}, .anchored = is_anchored}}});
        report_command(report, room,
                       std::format("10000 floors on as many slabs, {} loose part", is_anchored ? "no" : "one"),
                       rows_of("floor", 10'000));
    }
}

void measure_far_characters(Report& report) {
    for (const int count : {0, 200}) {
        HostileRoom room(hostile_game());
        std::deque<Member> crowd;
        for (int index = 0; index < count; ++index) {
            const Vec3 feet{-50'000 + index, 0, 0};
            Member& walker = crowd.emplace_back(room.served, "walker " + std::to_string(index), feet);
            room.wait_until([&] { return walker.is_loaded; });
            walker.send(wire::Appear{feet});
        }
        report_command(report, room, std::format("100000 parts, {} characters far off", count),
                       PlaceParts{parts_of(scenes::town(100'000))});
    }
}

void measure_loose_builds(Report& report) {
    for (const auto& [layout, count] :
         {std::pair(Layout::one_spot, 500U), std::pair(Layout::one_spot, 5000U), std::pair(Layout::one_spot, 50'000U),
          std::pair(Layout::sticks, 1000U), std::pair(Layout::thin, 1000U)}) {
        HostileRoom room(hostile_game());
        build(room, PlaceParts{parts_of(awkward_build(layout, count, up * 4.0, 1), false)});
        room.begin_measuring();
        room.wait_for(8s);
        report_bystander(report, room, std::format("{} loose parts, {}", count, name_of(layout)));
    }
}

void measure_walks(Report& report) {
    for (const auto& [count, jitter] : {std::pair(2000, 0.0), std::pair(20'000, 0.0), std::pair(20'000, 0.01)}) {
        HostileRoom room(hostile_game());
        scenes::Random random(1);
        PlaceParts balls;
        while (std::cmp_less(balls.parts.size(), count)) {
            balls.parts.push_back({{Shape::ball, up * 10.0 + random.vector(-jitter, 0), Vec3{40}}});
        }
        build(room, balls);
        room.begin_measuring();
        room.member.send(wire::Appear{up * 30.0});
        for (int tenth = 0; tenth < 30; ++tenth) {
            room.member.send(wire::Walk{std::vector(6, MoveInput::along({tenth % 2 == 0 ? 1 : -1, 0, 0}))});
            room.wait_for(100ms);
        }
        report_bystander(report, room, std::format("a walk on {} {} balls", count, jitter > 0 ? "unlike" : "like"));
    }
}

void measure_claims(Report& report) {
    for (const int count : {2000, 20'000}) {
        HostileRoom room(hostile_game());
        build(room, Demolish{build(room, rows_of("flag", count, 4)).ids()});
        report_command(report, room, std::format("undoing the demolition of {} claims", count), Undo());
    }
}

void measure_planks(Report& report) {
    for (const std::size_t count : {500U, 5000U}) {
        HostileRoom room(hostile_game(false));
        build(room, PlaceParts{parts_of(awkward_build(Layout::turned, count, Vec3{0}, 1))});
        report_command(report, room, std::format("copying {} turned planks, no overlap", count),
                       PlaceParts{parts_of(awkward_build(Layout::turned, count, Vec3{count, 0, count} / 10.0, 1))});
    }
}

void measure_stacked_areas(Report& report) {
    for (const std::size_t areas : {100U, 1000U}) {
        std::string starter;
        for (std::size_t index = 0; index < areas; ++index) {
            starter += R"({"op":"set_area","position":[0,0,0],"radius":50,"access":"add-only"})"
                       "\n";
        }
        HostileRoom room(hostile_game(true, starter));
        report_command(report, room, std::format("{} parts in {} stacked areas", 10 * areas, areas),
                       PlaceParts{std::vector<Part>(10 * areas)});
    }
}

double peak_mebibytes_of(pid_t process) {
    std::ifstream status("/proc/" + std::to_string(process) + "/status");
    std::string word;
    while (status >> word && word != "VmHWM:") {
    }
    double kibibytes = 0;
    status >> kibibytes;
    return kibibytes / 1024;
}

void measure_export(Report& report) {
    HostileRoom room(hostile_game());
    for (int level = 0; level < 10; ++level) {
        PlacePieces walls = rows_of("wall", 10'000);
        std::ranges::for_each(walls.placements, [&](Placement& placement) { placement.cell.y = level; });
        build(room, walls);
    }
    room.begin_measuring();
    const double before = peak_mebibytes_of(room.served.process().id());
    std::future<bots::Response> response = std::async(std::launch::async, [&] {
        return bots::fetch(room.served.port(), "POST", "/export", R"({"format":"rbxmx"})", room.member.cookie);
    });
    room.wait_until([&] { return response.wait_for(0s) == std::future_status::ready; });
    report_bystander(report, room, "exporting 100000 walls as .rbxmx");
    const Figure growth{peak_mebibytes_of(room.served.process().id()) - before, response.get().status == 200 ? 0 : 1,
                        1};
    report.add({"The rise of the server's peak memory for that", "MiB", growth});
}

void measure_blueprints(Report& report) {
    HostileRoom room(hostile_game());
    const std::vector<ObjectId> ids = build(room, PlaceParts{parts_of(scenes::town(100'000))}).ids();
    build(room, SaveBlueprint{"first", ids});
    room.wait_for(2s);
    report_command(report, room, "a second blueprint of 100000 parts", SaveBlueprint{"second", ids});
    Member newcomer(room.served, "newcomer", {-50'000, 0, 0});
    room.wait_until([&] { return newcomer.is_loaded; });
    const auto bytes = static_cast<double>(newcomer.bytes_received);
    newcomer.submit(SaveBlueprint{"third", {ids.front()}}, Clock::now());
    room.wait_until([&] { return newcomer.is_answered(); });
    report.add({"A join after that, whose own blueprint is then taken",
                "bytes",
                {bytes, newcomer.answers[0].refusal ? 1 : 0, 1}});
}

void measure_paths(Report& report) {
    for (const Layout layout : {Layout::tower, Layout::shelves, Layout::huge}) {
        HostileRoom room(hostile_game());
        build(room, PlaceParts{parts_of(awkward_build(layout, 1000, Vec3{0}, 1))});
        room.begin_measuring();
        room.member.send(wire::FocusUpdate{.wants_sketch = true});
        room.wait_for(5s);
        report_bystander(report, room, std::format("paths shown on 1000 parts, {}", name_of(layout)));
    }
}

void measure_castle(Report& report) {
    const std::string what = "the real castle dragged, with paths shown";
    const std::vector<Solid> castle = read_build("eagles-castle.rbxl");
    if (castle.empty()) {
        Report::skip(what, no_real_builds);
        return;
    }
    HostileRoom room(hostile_game());
    room.begin_measuring();
    room.member.send(wire::FocusUpdate{scenes::bounds_of_all(castle).center(), {}, true});
    const std::vector<ObjectId> ids = build(room, PlaceParts{parts_of(castle)}).ids();
    for (int drag = 0; drag < 8; ++drag) {
        room.wait_for(1s);
        build(room, Translate{ids, {drag % 2 == 0 ? 5 : -5, 0, 0}});
    }
    report.add({"Bystander's worst reply: " + what,
                "ms",
                room.bystanders_worst_reply(),
                "the member's, ok",
                {room.member.replies.percentile(1) / 1000}});
}

}  // namespace

void measure_hostile_members(Report& report) {
    for (const auto measure : {measure_calm, measure_floors_on_slabs, measure_far_characters, measure_loose_builds,
                               measure_walks, measure_claims, measure_planks, measure_stacked_areas, measure_export,
                               measure_blueprints, measure_paths, measure_castle}) {
        measure(report);
    }
}

}  // namespace trowel::bench
