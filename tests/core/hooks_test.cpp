#include "yard.hpp"

#include <functional>
#include <stdexcept>

namespace trowel::test {
namespace {

using Verdict = std::optional<Refusal>;

struct ScriptedHooks final : ReadyMadeHooks {
    std::function<Verdict(const Context&)> access = table_access;
    std::function<Verdict(const Context&)> check = [](const Context&) { return Verdict(); };
    /// After the ready-made payment or refund.
    std::function<Verdict(const Context&, Transaction&)> write = [](const Context&, Transaction&) { return Verdict(); };

    [[nodiscard]] Verdict check_access(const Context& context) const override { return access(context); }
    [[nodiscard]] Verdict check_place(const Context& context) const override { return check(context); }

    [[nodiscard]] Verdict on_place(const Context& context, Transaction& transaction) const override {
        const Verdict refusal = ReadyMadeHooks::on_place(context, transaction);
        return refusal ? refusal : write(context, transaction);
    }

    [[nodiscard]] Verdict on_remove(const Context& context, Transaction& transaction) const override {
        const Verdict refusal = ReadyMadeHooks::on_remove(context, transaction);
        return refusal ? refusal : write(context, transaction);
    }
};

class OwnHooks : public Yard {
protected:
    OwnHooks() { rules.hooks = hooks; }

    std::shared_ptr<ScriptedHooks> hooks = std::make_shared<ScriptedHooks>();
    Actor ann = join("ann");
    Actor bob = join("bob");
};

void write_a_little_of_everything(const Context& context, Transaction& transaction) {
    EXPECT_TRUE(transaction.set_trait({Holder(), "weather"}, "rain"));
    EXPECT_TRUE(transaction.add_to_trait({Holder::of(context.edit.id), "health"}, -1));
    transaction.write({.parts = {{context.world.next_id(), Part()}}});
    transaction.write({.areas = {{context.world.next_id(), strip(50, 60, Access::closed)}}});
}

}  // namespace

TEST_F(OwnHooks, TheAccessHookChangesOneCaseAndHandsOnTheRest) {
    make(strip(-9, -5, Access::closed));
    hooks->access = [](const Context& context) {
        return context.site.cells->high.x > 0 ? Refusal(Reason::not_allowed, "Keep left") : table_access(context);
    };
    EXPECT_EQ(run(piece("bench", {0, 0, 0}), ann), "not-allowed");
    EXPECT_EQ(detail, "Keep left");
    EXPECT_EQ(run(piece("bench", {-4, 0, 0}), ann), "not-allowed");
    EXPECT_EQ(run(piece("bench", {-1, 0, 0}), ann), "ok");
    EXPECT_EQ(run(piece("bench", {5, 0, 0})), "ok");
}

TEST_F(OwnHooks, AContextSaysWhoDoesWhatAndWhere) {
    const ObjectId area = make(strip(4, 9, Access::add_only));
    const ObjectId bench = make(piece("bench", {0, 0, 0}), ann);
    make(StorePieces{{bench}}, bob);
    int calls = 0;
    hooks->check = [&](const Context& context) {
        ++calls;
        EXPECT_EQ(std::tuple(context.player, context.edit.action, context.edit.id, context.piece()->placed_by),
                  std::tuple(bob.player(), Action::retrieve, bench, ann.player()));
        EXPECT_EQ(context.site.cells, (CellRange{{2, 0, 0}, {4, 0, 0}}));
        EXPECT_EQ(context.site.areas.at(0).id, area);
        EXPECT_TRUE(context.site.reaches_outside);
        return Verdict();
    };
    make(MovePiece{bench, {3, 0, 0}}, bob);
    EXPECT_EQ(calls, 1);
}

TEST_F(OwnHooks, EachActionReachesItsHooksForPartsAndPiecesAlike) {
    std::string calls;
    const auto note = [&](char hook, const Context& context) {
        calls += hook + std::to_string(static_cast<int>(context.edit.action)) + " ";
        return Verdict();
    };
    hooks->access = [&](const Context& context) { return note('a', context); };
    hooks->check = [&](const Context& context) { return note('c', context); };
    hooks->write = [&](const Context& context, Transaction&) { return note('w', context); };
    const auto calls_of = [&](const Command& command) {
        calls.clear();
        make(command, ann);
        return calls;
    };
    EXPECT_EQ(calls_of(PlaceParts{{Part()}}), "a0 c0 w0 ");
    EXPECT_EQ(calls_of(Demolish{{created}}), "a5 w5 ");
    EXPECT_EQ(calls_of(piece("chest", {0, 0, 0})), "a0 c0 w0 ");
    const ObjectId chest = created;
    EXPECT_EQ(calls_of(MovePiece{chest, {1, 0, 0}}), "a2 a2 c2 w2 ");
    EXPECT_EQ(calls_of(StorePieces{{chest}}), "a4 w4 ");
    EXPECT_EQ(calls_of(MovePiece{chest, {1, 0, 0}}), "a1 c1 w1 ");
}

TEST_F(OwnHooks, AHookThatRefusesOrThrowsLeavesNoTrace) {
    const ObjectId chest = make(piece("chest", {0, 0, 0}), ann);
    const std::array<std::pair<std::function<Verdict()>, std::string>, 3> endings{{
        {[] { return Refusal(Reason::invalid, "No"); }, "No"},
        {[]() -> Verdict { throw std::runtime_error("no price"); }, "A rule failed: no price"},
        {[]() -> Verdict { throw 7; }, "A rule failed"},
    }};
    for (const auto& ending : endings) {
        hooks->write = [&](const Context& context, Transaction& transaction) {
            write_a_little_of_everything(context, transaction);
            return ending.first();
        };
        for (const Command& command :
             {piece("wall", {5, 0, 5}), piece("lantern", {5, 0, 5}), Command(MovePiece{chest, {1, 0, 0}}),
              Command(StorePieces{{chest}}), Command(Demolish{{chest}})}) {
            EXPECT_EQ(run(command, ann), "invalid");
            EXPECT_EQ(detail, ending.second);
        }
    }
    EXPECT_EQ(world.piece_at({{0, 0, 0}}), chest);
    EXPECT_EQ(timber(ann), 99);
}

TEST_F(OwnHooks, AContextOutlastsTheAreasThatItsHookRemoves) {
    const ObjectId lantern = make(piece("lantern", {0, 0, 0}), ann);
    hooks->write = [&](const Context& context, Transaction&) {
        EXPECT_TRUE(context.world.areas().empty());
        EXPECT_EQ(context.site.areas.at(0).area.owner, ann.player());
        return Verdict();
    };
    make(Demolish{{lantern}}, ann);
}

TEST_F(OwnHooks, ARemovalHookStillSeesTheObjectsTraits) {
    const ObjectId chest = make(piece("chest", {0, 0, 0}), ann);
    make(SetTrait{{Holder::of(chest), "coins"}, 64});
    hooks->write = [](const Context& context, Transaction& transaction) {
        const std::int64_t coins = context.world.number({Holder::of(context.edit.id), "coins"});
        EXPECT_TRUE(transaction.add_to_trait({Holder::of(context.player), "coins"}, coins));
        return Verdict();
    };
    make(Demolish{{chest}}, bob);
    EXPECT_EQ(world.number({Holder::of(bob.player()), "coins"}), 64);
    EXPECT_TRUE(world.written_traits(Holder::of(chest)).empty());
}

}  // namespace trowel::test
