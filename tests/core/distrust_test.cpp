#include "net/protocol/messages.hpp"
#include "network.hpp"
#include "yard.hpp"

// What a room does about pages that lie, flood or overstep.
namespace trowel::test {
namespace {

Bytes request(Sequence sequence, const Command& command) {
    return wire::encode(wire::Request{sequence, sequence, wire::encode_command(command)});
}

std::size_t count_refused(const Page& page, Reason reason) {
    return static_cast<std::size_t>(std::ranges::count_if(
        page.answers, [&](const Answer& answer) { return answer.refusal && answer.refusal->reason == reason; }));
}

Game with_small_budget() {
    Game game = yard();
    game.network.objects_per_second = 1000;
    return game;
}

class Distrust : public Network {
protected:
    Distrust() : Network(with_small_budget()) { settle({&owner, &member}); }

    /// Sends it as a page would whose own checks had been taken out, and gives the room's answer.
    std::optional<Refusal> forge(Page& page, const Command& command) {
        page.outbox.push_back(request(++forged_, command));
        page.deliver_to_room();
        store.finish_all();
        const auto update = std::get<wire::Update>(wire::decode_to_page(page.link.inbox.back()).value());
        return update.receipts.at(0).answer.refusal;
    }

    const PlayerId ann = join("ann", Role::owner);
    const PlayerId bob = join("bob", Role::member);
    Page owner{room, ann};
    Page member{room, bob};

private:
    Sequence forged_ = 0;
};

}  // namespace

TEST_F(Distrust, APageThatMakesNoSenseIsToldAndClosed) {
    const CarriedObjects too_much{.ghost = Build(501, Part()), .bounds = {Vec3{0}, Vec3{1}}};
    const std::vector<std::pair<Bytes, std::string>> mistakes{
        {wire::encode(wire::Hello()), "out of order"},
        {wire::encode(wire::Enter()), "out of order"},
        {wire::encode(wire::Request{2000, 1, wire::encode_command(place_at(0))}), "out of order"},
        {request(1, Join{{"eve", Role::owner}}), "could not read"},
        {request(1, SetTrait{timber_of(bob), 1000}), "could not read"},
        {wire::encode(wire::FocusUpdate{.focus = {NAN, 0, 0}}), "could not read"},
        {wire::encode(wire::FocusUpdate{.delta = {.point = {1e9, 0, 0}}}), "could not read"},
        {wire::encode(wire::FocusUpdate{.delta = {.carried = wire::encode_carried(too_much)}}), "could not read"},
        {Bytes{0xFF, 0xFF}, "could not read"},
        {Bytes{}, "could not read"},
    };
    const Writes before = room.world().contents();
    for (const auto& [message, cause] : mistakes) {
        Page page(room, bob);
        settle({&page});
        page.outbox.push_back(message);
        settle({&page});
        EXPECT_TRUE(page.link.closed);
        EXPECT_NE(page.replica.disconnect_reason().find(cause), std::string::npos) << page.replica.disconnect_reason();
    }
    EXPECT_TRUE(room.world().contents() == before);
}

TEST_F(Distrust, APageOfAnotherVersionIsToldToReload) {
    // As bytes, since these two messages must mean the same to every version.
    Page page(room, bob);
    page.outbox = {Bytes{0, 99}};
    page.deliver_to_room();
    const std::string line = "This page is from another version of Trowel. Reload it.";
    Bytes disconnect_reason{0, static_cast<std::uint8_t>(line.size())};
    std::ranges::copy(line, std::back_inserter(disconnect_reason));
    EXPECT_EQ(page.link.inbox, std::deque{disconnect_reason});
}

TEST_F(Distrust, AnObjectIsCreditedToWhoeverIsConnected) {
    EXPECT_FALSE(forge(member, PlaceParts{{Part{.placed_by = ann}}}));
    EXPECT_EQ(store.disk.part(ObjectId{1}).value().placed_by, bob);
}

TEST_F(Distrust, OnlyAnOwnerChangesRolesAndNeverTheirOwn) {
    for (const Command& command :
         std::vector<Command>{SetRole{bob, Role::owner}, SetRole{ann, Role::visitor}, RemovePlayer{ann}}) {
        EXPECT_EQ(forge(member, command).value().reason, Reason::not_allowed);
    }
    EXPECT_EQ(forge(owner, RemovePlayer{ann}).value().reason, Reason::not_allowed);
    EXPECT_EQ(forge(owner, SetRole{bob, Role{7}}).value().reason, Reason::invalid);
    EXPECT_EQ(forge(owner, SetRole{PlayerId{9}}).value().reason, Reason::invalid);
    EXPECT_FALSE(forge(owner, SetRole{bob, Role::visitor}));
    EXPECT_EQ(forge(member, place_at(0)).value().reason, Reason::not_allowed);
}

TEST_F(Distrust, ARemovedPlayerIsPutOutAndKeptOutUntilLetBackIn) {
    member.replica.submit(place_at(0));
    settle({&member});
    owner.replica.submit(RemovePlayer{bob});
    member.replica.submit(place_at(3));
    settle({&owner, &member});
    Page again(room, bob);
    settle({&again});
    for (const Page* page : {&member, &again}) {
        EXPECT_EQ(page->replica.disconnect_reason(), "The owner has removed you from this world.");
    }
    EXPECT_EQ(store.disk.part_count(), 1U);
    owner.replica.submit(SetRole{bob, Role::member});
    settle({&owner});
    again.connect();
    settle({&again});
    EXPECT_TRUE(again.replica.is_live());
}

TEST_F(Distrust, AFastBuilderIsNeverTooFast) {
    // A key that repeats 30 times a second, held for a minute.
    for (int press = 0; press < 30 * 60; ++press) {
        member.replica.submit(place_at(press));
        member.deliver_to_room();
        store.finish_all();
        tick(room, 1.0 / 30);
        member.deliver_to_page();
    }
    EXPECT_EQ(store.disk.part_count(), 30U * 60U);
}

TEST_F(Distrust, APlayersPagesShareOneBudgetOfCommandsWhichRefills) {
    for (int index = 0; index < 400; ++index) {
        member.replica.submit(place_at(index));
    }
    member.deliver_to_room();
    store.finish_all();
    Page second(room, bob);
    second.deliver_to_room();
    second.deliver_to_page();
    for (Page* page : {&second, &owner}) {
        EXPECT_FALSE(page->replica.submit(place_at(-5)));
    }
    settle({&member, &second, &owner});
    EXPECT_EQ(count_refused(member, Reason::too_fast), 100U);
    EXPECT_EQ(count_refused(second, Reason::too_fast), 1U);
    EXPECT_EQ(member.shadow.part_count(), 301U);
    second.replica.submit(place_at(-9));
    settle({&second});
    EXPECT_FALSE(second.answers.back().refusal);
}

TEST_F(Distrust, ACommandOfAnySizeIsTakenAndThenOwedEvenAsAnUndo) {
    const auto is_taken = [&](const Command& command) {
        member.replica.submit(command);
        settle({&member});
        return !member.answers.back().refusal;
    };
    EXPECT_TRUE(is_taken(PlaceParts{std::vector<Part>(8000)}));
    EXPECT_FALSE(is_taken(place_at(0)));
    tick(room, 4);
    EXPECT_TRUE(is_taken(Undo()));
    EXPECT_FALSE(is_taken(Redo()));
    EXPECT_EQ(count_refused(member, Reason::too_fast), 2U);
}

TEST_F(Distrust, APageThatSendsManyCommandsTakesTurnsWithOneThatSendsFew) {
    for (int index = 0; index < 50; ++index) {
        member.replica.submit(place_at(index));
    }
    owner.replica.submit(place_at(-5));
    settle({&member, &owner});
    EXPECT_EQ(owner.answers.at(0).created.first, ObjectId{3});
}

TEST_F(Distrust, TheLargestCommandFitsAMessage) {
    Random random(1);
    PlaceParts command;
    for (std::size_t index = 0; index < max_objects_per_command; ++index) {
        command.parts.push_back(
            {.solid = {random.shape(), random.vector(-1e5, 1e5), random.vector(1, 2048), random.rotation()},
             .color = Color::from_rgb(static_cast<std::uint32_t>(random.below(1 << 24))),
             .transparency = random.between(0, 1),
             .reflectance = random.between(0, 1),
             .name = std::string(max_name_bytes, index % 2 == 0 ? 'a' : 'b')});
    }
    EXPECT_TRUE(wire::decode_command(wire::encode_command(command)));
}

TEST_F(Distrust, AVisitorCanSendLittle) {
    const PlayerId cat = join("cat");
    Page visitor(room, cat);
    settle({&visitor});
    PlaceParts large;
    for (int index = 0; index < 20'000; ++index) {
        large.parts.push_back({.name = std::string(max_name_bytes, index % 2 == 0 ? 'a' : 'b')});
    }
    EXPECT_FALSE(visitor.replica.submit(large));
    visitor.cut_off();
    // Their role changes before it arrives, so it is sent again without its contents.
    join("cat", Role::visitor);
    visitor.connect();
    settle({&visitor});
    settle({&visitor});
    EXPECT_EQ(count_refused(visitor, Reason::not_allowed), 1U);
    EXPECT_FALSE(visitor.link.closed);
    visitor.outbox.push_back(wire::encode(wire::Request{3, 3, Bytes(2'000'000)}));
    settle({&visitor});
    EXPECT_TRUE(visitor.link.closed);
}

TEST_F(Distrust, VisitorsShareOneBudgetOfObjectsThatIsNotTheMembers) {
    Page cat(room, join("cat", Role::visitor));
    Page dan(room, join("dan", Role::visitor));
    settle({&cat, &dan});
    EXPECT_EQ(forge(cat, PlaceParts{std::vector<Part>(6000)}).value().reason, Reason::not_allowed);
    EXPECT_EQ(forge(dan, place_at(0)).value().reason, Reason::too_fast);
    EXPECT_FALSE(forge(member, place_at(0)));
}

TEST_F(Distrust, APlayerTrustsSixtyFourAtMost) {
    for (int index = 0; index < 64; ++index) {
        EXPECT_FALSE(forge(member, SetTrust{join(std::to_string(index), Role::member)}));
    }
    EXPECT_EQ(forge(member, SetTrust{ann}).value().detail, "A player can trust 64 others at most");
}

TEST_F(Distrust, APageThatFloodsOrSaysNothingIsClosed) {
    Page silent(room, bob);
    silent.outbox.clear();
    member.outbox.assign(6000, wire::encode(wire::FocusUpdate()));
    settle({&member});
    EXPECT_EQ(member.replica.disconnect_reason(), "This page sent far too many messages.");
    EXPECT_FALSE(silent.link.closed);
    tick(room, 11);
    EXPECT_TRUE(silent.link.closed);
    EXPECT_FALSE(owner.link.closed);
}

TEST_F(Distrust, APlayerHasSixteenPagesAtMost) {
    std::deque<Page> pages;
    while (pages.empty() || !pages.back().link.closed) {
        settle({&pages.emplace_back(room, bob)});
    }
    EXPECT_EQ(pages.size(), 16U);
    EXPECT_NE(pages.back().replica.disconnect_reason().find("too many pages"), std::string::npos);
}

}  // namespace trowel::test
