#include "../core/support.hpp"
#include "history/block.hpp"
#include "history/log_writer.hpp"
#include "history/search.hpp"
#include "saving.hpp"
#include "world/quantization.hpp"
#include "world/soundness.hpp"

#include <iomanip>
#include <sstream>

namespace trowel::test {
namespace {

ObjectChange object_change(Action action, std::uint64_t id, std::optional<Object> before, std::optional<Object> after) {
    return {{action, ObjectId{id}, std::move(before), std::move(after), PlayerId{2}}};
}

/// Every field that a block can hold, each with a value that is not its default.
std::vector<LogRecord> sample_records() {
    Part part{{Shape::wedge, {1.5, 0.05, -7.123456789}, {4, 0.001, 2.000001}, Rotation::about(up, 90)},
              Material::brick,
              Color{1, 2, 3},
              0.25,
              0.5,
              false,
              false,
              false,
              "Zoë",
              PlayerId{7},
              GroupId{3},
              trowel::Spot{{1, 2, 3}}};
    part.attachments.set("sign", Attachment{{"text", "hello"}, {"size", 2.5}});
    Part moved = part;
    // NOLINTNEXTLINE(modernize-use-std-numbers): the golden bytes are of this very float.
    moved.solid.position = {quantize(double{3.14159F}), 0.001, -7.123456789};
    const Piece wall{"wall", {SlotKind::wall, {1, 2, 3}}, {{4, -5, 6}, 3}, "red", 0.375, PlayerId{2}, {}, GroupId{9},
                     -1};
    const Piece stored{.name = "wall", .storage = PlayerId::none, .storage_team = team_id("red")};
    const Piece crate{.name = "crate", .form = {SlotKind::free}, .placement = {.spot = trowel::Spot{{1.0 / 3, 2, 3}}}};
    const Area area{{1, 0, 2},     {3, 4},       0,        Levels{-1, 5}, Access::add_only, PlayerId{1},
                    {PlayerId{2}}, ObjectId{12}, TeamId{5}};
    const TraitKey purse{Holder::of(PlayerId{2}), "timber"};

    LogRecord first{{.entry = 300,
                     .time = Timestamp(std::chrono::milliseconds(1'772'389'800'250)),
                     .clock = 600,
                     .player = PlayerId{2},
                     .op = "act",
                     .verb = "raid",
                     .changes_traits = true,
                     .step = StepLink{true, {290, 4}, {100, 2}, team_id("red")}}};
    first.header.ids = {ObjectId{10}, ObjectId{11}, ObjectId{12}, ObjectId{40}, ObjectId{41}};
    first.objects = {object_change(Action::move, 10, part, moved), object_change(Action::store, 11, wall, stored),
                     object_change(Action::place, 12, {}, crate), object_change(Action::alter, 41, moved, moved)};
    first.objects[1].edit.is_carried = first.objects[1].is_consequential = first.objects[3].is_bystander = true;
    first.others.players = {{PlayerId{2}, Player{"bo"}, Player{"bo", Role::owner, {PlayerId{1}}, true, TeamId{5}}}};
    first.others.areas = {{ObjectId{40}, std::nullopt, area}};
    first.others.traits = {{{Holder(), "motto"}, Trait{"old"}, Trait{"new", PlayerId{4}}},
                           {purse, std::nullopt, Trait{-5, PlayerId{2}}},
                           {{Holder::of(ObjectId{41}), "health"}, Trait{9}, std::nullopt}};
    first.others.blueprints = {
        {"hut", Blueprint{PlayerId{1}, {part, wall}, {{ObjectId{3}, {{"a", 1}}}}}, std::nullopt}};
    first.payments = {{purse}, {{ObjectId::none, 0, -2}, {ObjectId{12}, 0, -3}}};

    LogRecord second{{.entry = 302,
                      .time = first.header.time - std::chrono::seconds(1),
                      .clock = 600,
                      .op = "rollback",
                      .kind = RecordKind::timer,
                      .reversal = Reversal{301, 7, false, {ObjectId::none, ObjectId{12}}},
                      .ids = {ObjectId{12}}},
                     {object_change(Action::demolish, 12, crate, {})}};
    second.others.traits = {{purse, Trait{-5, PlayerId{2}}, Trait{5, PlayerId{2}}}};
    second.payments = {{purse}, {{ObjectId{12}, 0, 10}}};
    return {first, second};
}

wire::Bytes block_of(const std::vector<LogRecord>& records) {
    BlockWriter writer;
    std::ranges::for_each(records, [&](const LogRecord& record) { writer.append(ref_to(record)); });
    return {writer.bytes().begin(), writer.bytes().end()};
}

void expect_records(const wire::Bytes& bytes, const std::vector<LogRecord>& records) {
    const auto fields_of = [](const ObjectChange& it) {
        const Edit& edit = it.edit;
        return std::tie(edit.action, edit.id, edit.before, edit.after, edit.player, edit.is_carried, it.is_bystander,
                        it.is_consequential);
    };
    BlockReader block(bytes);
    ASSERT_EQ(block.size(), records.size());
    for (std::size_t index = 0; index < records.size(); ++index) {
        const LogRecord& read = block.record(index);
        const LogRecord& written = records[index];
        EXPECT_TRUE(read.header == written.header && read.payments == written.payments) << index;
        EXPECT_TRUE(std::ranges::equal(read.objects, written.objects, {}, fields_of, fields_of)) << index;
        EXPECT_TRUE(read.others.forward() == written.others.forward()) << index;
        EXPECT_TRUE(read.others.backward() == written.others.backward()) << index;
    }
}

struct RowMap final : WritableLogRows {
    [[nodiscard]] std::optional<wire::Bytes> get(std::uint64_t key) const override {
        return rows.contains(key) ? std::optional(rows.at(key)) : std::nullopt;
    }
    void put(std::uint64_t key, wire::ByteView bytes) override { rows[key].assign(bytes.begin(), bytes.end()); }
    std::size_t erase(std::uint64_t key) override { return rows.erase(key); }

    std::map<std::uint64_t, wire::Bytes> rows;
};

/// A sealed block with its summaries, and the state.
RowMap sample_rows() {
    RowMap saved;
    SummaryBuilder summary;
    std::ranges::for_each(sample_records(), [&](const LogRecord& record) { summary.add(ref_to(record), Grid()); });
    saved.put(row_key(3, RowKind::block), block_of(sample_records()));
    LogState{3, 4, 302, 299, summary.write(saved, {3}), summary.span().earliest, 500, 7, {9, 1.5, 64}}.write(saved);
    return saved;
}

std::string hex_of(const RowMap& saved) {
    std::ostringstream text;
    for (const auto& [key, bytes] : saved.rows) {
        text << std::dec << key << ' ' << std::hex << std::setfill('0');
        std::ranges::for_each(bytes, [&](unsigned byte) { text << std::setw(2) << byte; });
        text << '\n';
    }
    return text.str();
}

/// World files hold these bytes, so the file never changes. Another encoding needs another version, and another file.
TEST(HistoryEncoding, IsThatOfItsGoldenBytes) {
    EXPECT_EQ(hex_of(sample_rows()), scenes::read_bytes(fs::path(TROWEL_TEST_FILES) / "history-version-1.txt"));
    expect_records(block_of(sample_records()), sample_records());
}

TEST(HistoryEncoding, KeepsAnyPartExactly) {
    scenes::Random random(5);
    World world;
    LogRecord record;
    for (std::uint64_t id = 1; std::cmp_less_equal(id, cases(2000)); ++id) {
        const auto any_part = [&] {
            Solid solid = random.solid(random.chance(0.5) ? 99'000 : 3);
            solid.position = random.chance(0.3) ? Vec3(glm::vec3(solid.position)) : solid.position;
            commit(world, {.parts = {{ObjectId{1}, Part{.solid = solid, .transparency = random.between(0, 1)}}}});
            return world.object(ObjectId{1});
        };
        record.header.ids.push_back(ObjectId{id * id});
        record.objects.push_back(object_change(Action::move, id * id, any_part(), any_part()));
    }
    expect_records(block_of({record, record}), {record, record});
}

TEST(HistoryEncoding, DamagedBytesAreReportedOrReadAsSoundRecords) {
    scenes::Random random(6);
    const RowMap sound = sample_rows();
    int reported = 0;
    for (int round = 0; round < cases(5000); ++round) {
        RowMap saved = sound;
        wire::Bytes& bytes = saved.rows[random.chance(0.7) ? row_key(3, RowKind::block) : 33 + random.index(3)];
        for (int count = 1 + random.below(3); count > 0; --count) {
            bytes[random.index(bytes.size())] = static_cast<std::uint8_t>(random.below(256));
        }
        try {
            const HistoryQuery query{.filter = {.box = Bounds{Vec3{-50}, Vec3{50}}}, .after = 0, .max_edits = 99};
            for (const HistoryEntry& entry : search_history(saved, query, std::make_shared<Grid>()).entries) {
                for (const Edit& edit : entry.edits) {
                    const auto is_sound = [&](const auto& object) { return !find_flaw(edit.id, object); };
                    EXPECT_TRUE(std::visit(is_sound, edit.before ? *edit.before : edit.after.value()));
                }
            }
        } catch (const DamagedHistory&) {
            ++reported;
        }
    }
    EXPECT_GT(reported, 1000);
}

}  // namespace
}  // namespace trowel::test
