#include "samples.hpp"

namespace trowel::samples {
namespace {

using namespace wire;

/// Stands for a command or a handful, which a message carries without reading it.
constexpr std::array<std::uint8_t, 3> payload{0xAB, 0xCD, 0xEF};

PresenceDelta delta() {
    return {.point = {7, -8, 9.5}, .motion = motion(), .is_refused = true, .carried = ByteView(payload)};
}

std::vector<Receipt> receipts() {
    return {
        {41,
         {.created = {ObjectId{500}, 3}, .reversed = ids(), .collapsed = {ObjectId{8}}, .destroyed = {ObjectId{9}}}},
        {42, {.refusal = Refusal(Reason::no_resource, "Coins")}}};
}

ClientStats stats() {
    return {.depth = {4, 5}, .elsewhere = {600, 70}, .is_loaded = true};
}

MotionSnapshot snapshot() {
    return {.state = CharacterState{{1.125, 2, 3}, -4.5, Footing::truss},
            .inputs_taken = 300,
            .others = {{PlayerId{3}, {5, 6, -7.25}}},
            .motion_state = {.parts = {{ObjectId{5}, {{8, 9, 10}, rotation()}}}, .villagers = {{11, 12, 13}}}};
}

}  // namespace

Named<ToRoom> messages_to_room() {
    return {{"Hello", Hello()},
            {"Enter", Enter{PageId{0x123456789ABCDEF}, Vec3{1, 2, -3}, ids()}},
            {"Request", Request{300, 298, payload}},
            {"Keep", Keep{ids()}},
            {"Glance", FocusUpdate{{1, 2, -3}, delta(), true}},
            {"Walk", Walk{{{127, -90, true}, {0, 5, false}}}},
            {"Appear", Appear{Vec3{1, 2, -3}}},
            {"FetchBlueprint", FetchBlueprint{"Hut"}}};
}

Named<ToPage> messages_to_page() {
    const PresenceUpdate presence_update{.present = std::vector{PlayerId{2}, PlayerId{3}},
                                         .nearby = {{ClientId{8}, PlayerId{3}, delta()}},
                                         .gone = {ClientId{6}}};
    static const Bytes bundled = encode(Restart());
    return {
        {"Farewell", Disconnect{"Goodbye"}},
        {"Welcome", Welcome{{.game = game(), .held = true}, PlayerId{2}, writes(), {1, 2, -3}, receipts(), stats()}},
        {"Update", Update{writes(),
                          receipts(),
                          stats(),
                          {{"Keep", {PlayerId{3}, 4000, {5, 6, 7.5}, {{"coins", 9}}}}},
                          {"Timber!"},
                          {{ObjectId{7}, 45}},
                          {ObjectId{8}}}},
        {"Restart", Restart()},
        {"Bundle", Bundle{{bundled, bundled}}},
        {"Gathering", presence_update},
        {"Scene", snapshot()},
        {"Sketch", NavDebugMesh{{Triangle{Vec3{1, 2, 3}, Vec3{4, 5, 6.5}, Vec3{-7, 8, 9}}}}}};
}

CarriedObjects handful() {
    return {.ghost = {part(), piece()}, .dragged = ids(), .bounds = {{-1, -2, -3}, {4, 5, 6}}};
}

PageRecord page_record() {
    return {.visit = 77, .receipts = receipts()};
}

Parcel parcel() {
    return {.build = {part(), piece()},
            .warnings = {"A mesh became a block"},
            .is_place = true,
            .elsewhere = {{"Lighting", 2}}};
}

}  // namespace trowel::samples
