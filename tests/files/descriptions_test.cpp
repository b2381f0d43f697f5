#include "../schema/schema.hpp"
#include "history/block.hpp"
#include "history/pending_record.hpp"
#include "rules/command_descriptions.hpp"
#include "rules/game_description.hpp"
#include "saving.hpp"
#include "wire/world_codec.hpp"

#include <trowel/script/interpreter.hpp>
#include <trowel/script/saving.hpp>

#include <boost/pfr/core.hpp>
#include <nlohmann/json.hpp>

// These fail when a member is added to a struct and not to its description, or to a description and not to one of the
// codecs and tables that are written by hand.

namespace trowel::test {
namespace {

template <class Type>
constexpr bool is_std_array = false;
template <class Entry, std::size_t size>
constexpr bool is_std_array<std::array<Entry, size>> = true;

/// Counts the members that are not described, either whole or member by member.
template <class Member>
int count_undescribed(const Member& member, const std::set<std::pair<const void*, std::size_t>>& described) {
    if (described.contains({&member, sizeof(Member)})) {
        return 0;
    }
    if constexpr (std::is_aggregate_v<Member> && !is_std_array<Member> && !std::is_same_v<Member, Vec3>) {
        int count = 0;
        boost::pfr::for_each_field(member, [&](const auto& inner) { count += count_undescribed(inner, described); });
        return count;
    } else {
        return 1;
    }
}

template <Described Type>
void expect_each_member_described() {
    const Type value{};
    std::set<std::pair<const void*, std::size_t>> described;
    describe(value, [&](const auto& member, const Field& /*field*/) { described.emplace(&member, sizeof(member)); });
    // No client may send the traits of a paste, so those are left out.
    EXPECT_EQ(count_undescribed(value, described), (std::same_as<Type, PlaceBuild> ? 1 : 0))
        << "members of " << typeid(Type).name() << " are not described";
}

template <class... Types>
void expect_each_described(const std::variant<Types...>* /*any*/) {
    (expect_each_member_described<Types>(), ...);
}

TEST(Descriptions, HaveEveryMember) {
    expect_each_described(static_cast<const Command*>(nullptr));
    expect_each_described(
        static_cast<const std::variant<Part, Piece, Area, Player, TraitKey, Trait, Blueprint, PieceKind, PieceSocket,
                                       Team, Verb, TraitRules, Light, Sign, Game>*>(nullptr));
}

template <class Member>
bool hides_id(const Member& member) {
    if constexpr (std::is_aggregate_v<Member> && !is_std_array<Member> && !std::is_same_v<Member, Vec3>) {
        bool hides = false;
        boost::pfr::for_each_field(member, [&]<class Inner>(const Inner& inner) {
            hides = hides || Is<Inner, ObjectId> || Is<Inner, std::vector<ObjectId>> || hides_id(inner);
        });
        return hides;
    } else {
        return Is<Member, std::optional<ObjectId>>;
    }
}

TEST(Descriptions, OfPlayersCommandsHideNoIds) {
    std::vector<std::string> hidden;
    const auto note_hidden = [&](const auto& command) {
        describe(command, [&](const auto& member, const Field& field) {
            if (hides_id(member) && info_of(command).askers == Askers::players) {
                hidden.emplace_back(field.name);
            }
        });
    };
    [&]<class... Commands>(const std::variant<Commands...>* /*any*/) {
        (note_hidden(Commands()), ...);
    }(static_cast<const Command*>(nullptr));
    // Only an owner can name an area's marker, and a page never does.
    EXPECT_EQ(hidden, std::vector<std::string>{"area"});
}

TEST(Descriptions, OfCommandsNameOperationsThatExist) {
    const auto operations = nlohmann::json::parse(script::schema_json())["operations"];
    const auto expect_operations = [&]<class... Commands>(const std::variant<Commands...>* /*any*/) {
        const std::array infos{info_of(Commands())...};
        for (const CommandInfo& info : infos) {
            EXPECT_TRUE(info.operation == nullptr || operations.contains(info.operation)) << info.operation;
            EXPECT_TRUE(info.operation == nullptr ||
                        (info.askers == Askers::players) == (operations[info.operation]["kind"] == "player_edit"))
                << info.operation;
        }
    };
    expect_operations(static_cast<const Command*>(nullptr));
}

/// Every field of a record, at another value than its default.
class UnusualRecords : public Saving {
protected:
    static constexpr PlayerId ann{1};

    UnusualRecords() {
        attachments.set(
            "light",
            Attachment{{"on", true}, {"range", 7.5}, {"tint", std::vector{1.0, 0.5}}, {"word", std::string("é")}});
        writes.players = {{ann, Player{"ann", Role::owner, {}, false, team_id("lost")}}};
        writes.parts = {{ObjectId{1}, part()}};
        // A stored piece is in no group, and a blueprint's part has not fallen.
        Piece standing = piece();
        standing.storage.reset();
        standing.storage_team = TeamId::none;
        Piece stored = piece();
        stored.group = GroupId::none;
        stored.group_path = {};
        const Piece free{"stool", {SlotKind::free}, {.spot = Spot{{1.5, 2, -3}, Rotation::about(up, 17)}}};
        Part unfallen = part();
        unfallen.put_at.reset();
        writes.pieces = {{ObjectId{2}, standing}, {ObjectId{4}, stored}, {ObjectId{5}, free}};
        writes.areas = {{ObjectId{3}, area()}};
        writes.traits = {{{Holder::of(ObjectId{3}), "motto"}, Trait{std::string(max_trait_text_bytes, 'm')}},
                         {{Holder::of(team_id("lost")), "score"}, Trait{4}}};
        standing.attachments.set("trowel:source", Attachment{{"id", 2.0}, {"blueprint", std::string("hut")}});
        writes.blueprints = {
            {"hut", Blueprint{ann, {unfallen, standing, free}, {{ObjectId{2}, {{"dye", 3}, {"word", "é"}}}}}}};
    }

    [[nodiscard]] Part part() const {
        Part made{.solid = {Shape::wedge, {1, 2, 3}, {4, 5, 6}, Rotation::about(up, 30)}};
        made.material = Material::brick;
        made.color = Color::from_rgb(0x123456);
        made.transparency = 0.25;
        made.reflectance = 0.5;
        made.anchored = made.is_protected = made.collides = false;
        made.name = "keystone";
        made.attachments = attachments;
        made.put_at = {{1, 9, 3}, Rotation::about(up, 90)};
        made.group = GroupId{1};
        made.group_path = {{{}, GroupId{1}, "Castle"}, GroupId{2}, "Tür"};
        set_light(made, Light{Color::from_rgb(0xFF8000), 12.5, 0.3, 45, PartFace::top, true});
        set_sign(made, Sign{"<b>\n城", PartFace::left, Color::from_rgb(0x010203)});
        made.placed_by = ann;
        return made;
    }

    [[nodiscard]] Piece piece() const {
        Piece made{.name = "gate", .form = {SlotKind::wall, {1, 2, 3}}, .placement = {{4, 0, 6}, 3}, .variant = "red"};
        made.attachments = attachments;
        made.lift = 0.5;
        made.swing = -1;
        made.storage = PlayerId::none;
        made.storage_team = team_id("lost");
        made.group_path = {{{}, GroupId{1}, "Castle"}, GroupId{3}};
        made.group = GroupId{1};
        made.placed_by = ann;
        return made;
    }

    [[nodiscard]] static Area area() {
        return {.position = {1, 2, 3},
                .half_size = {4, 5},
                .levels = Levels{1, 2},
                .access = Access::closed,
                .owner = ann,
                .guests = {ann},
                .marker = ObjectId{2},
                .team = team_id("lost")};
    }

    Attachments attachments;
    Writes writes;
};

/// The names of the fields in which two records agree.
template <Described Record>
std::vector<std::string> fields_in_common(const Record& first, const Record& second) {
    std::vector<const void*> others;
    describe(second, [&](const auto& member, const Field& /*field*/) { others.push_back(&member); });
    std::vector<std::string> names;
    auto other = others.begin();
    describe(first, [&]<class Member>(const Member& member, const Field& field) {
        if (member == *static_cast<const Member*>(*other++)) {
            names.emplace_back(field.name);
        }
    });
    return names;
}

TEST_F(UnusualRecords, LeaveNoFieldAtItsDefault) {
    EXPECT_EQ(fields_in_common(part(), Part()), std::vector<std::string>());
    // Only a free piece has a position.
    EXPECT_EQ(fields_in_common(piece(), Piece()), std::vector<std::string>{"position"});
    // A box has no radius.
    EXPECT_EQ(fields_in_common(area(), Area()), std::vector<std::string>{"radius"});
}

TEST_F(UnusualRecords, SurviveTheWorldsTables) {
    World world;
    commit(world, writes);
    EXPECT_TRUE(world.contents() == writes);
}

TEST(Attachments, OfTheGreatestSizeSurviveTheWire) {
    Attachment fields;
    for (const char letter : {'a', 'b', 'c'}) {
        fields[std::string(128, letter)] = std::string(128, letter);
    }
    Attachments attachments({{std::string(128, 'n'), fields}});
    fields.begin()->second = std::string(128 + max_attachment_bytes - attachments.bytes(), 'a');
    attachments.set(std::string(128, 'n'), fields);
    ASSERT_EQ(attachments.bytes(), max_attachment_bytes);
    EXPECT_TRUE(wire::decode_message<Attachments>(wire::encode_message(attachments)) == attachments);
}

TEST_F(UnusualRecords, SurviveTheWire) {
    EXPECT_TRUE(wire::decode_message<Writes>(wire::encode_message(writes)) == writes);
}

TEST_F(UnusualRecords, SurviveAWorldFile) {
    {
        const WorldFile file(path, writes);
    }
    EXPECT_TRUE(read_world(path).contents() == writes);
}

TEST_F(UnusualRecords, SurviveAHistory) {
    World world;
    const Changes changes = commit(world, writes);
    BlockWriter block;
    block.append(record_of({.last = counts_of(changes)}, changes));
    EXPECT_TRUE(BlockReader({block.bytes().begin(), block.bytes().end()}).record(0).changes().forward() == writes);
}

TEST_F(UnusualRecords, SurviveAScript) {
    World world;
    commit(world, writes);
    Room room(World(), {.held = true});
    const Playback playback = Interpreter(room).play(save_script(world, Game()));
    ASSERT_TRUE(playback.failures.empty()) << playback.failures[0].text;
    EXPECT_TRUE(room.world().contents() == writes);
}

}  // namespace
}  // namespace trowel::test
