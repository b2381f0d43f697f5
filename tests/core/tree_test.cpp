#include "geometry/tree.hpp"
#include "support.hpp"

#include <map>

namespace trowel::test {
namespace {

struct Survey {
    std::map<std::uint32_t, Box> items;
    std::size_t nodes = 0;
    unsigned height = 0;
};

/// Walks the whole tree, checking that every box is the least round its children and every link runs both ways.
void survey(const Tree& tree, Place place, unsigned depth, Survey& found) {
    const Tree::Entry entry = tree.entry_at(place);
    found.height = std::max(found.height, depth);
    const Place back = entry.is_item ? tree.place_of(entry.child) : tree.node(entry.child).parent;
    ASSERT_TRUE(back.node() == place.node() && back.lane() == place.lane());
    if (entry.is_item) {
        ASSERT_TRUE(found.items.emplace(entry.child, entry.box).second);
        return;
    }
    ++found.nodes;
    ASSERT_LT(tree.node(entry.child).height, place.node() == 0 ? Tree::max_height : tree.node(place.node()).height);
    ASSERT_EQ(entry.box, tree.node(entry.child).enclosing_box());
    for (unsigned lanes = tree.node(entry.child).used; lanes != 0; lanes &= lanes - 1) {
        survey(tree, {entry.child, first_lane(lanes)}, depth + 1, found);
    }
}

Survey survey(const Tree& tree) {
    Survey found;
    survey(tree, Tree::top, 1, found);
    return found;
}

Survey grow(std::uint32_t count, Solid (*solid_for)(double)) {
    Tree tree;
    for (std::uint32_t item = 0; item < count; ++item) {
        tree.insert({Box::around(bounds_of(solid_for(item))), item});
    }
    Survey found = survey(tree);
    EXPECT_EQ(found.items.size(), count);
    return found;
}

}  // namespace

TEST(Tree, StaysSoundThroughRandomEditsAndDownToNothing) {
    for (const Tree::Build build : {Tree::Build::thorough, Tree::Build::quick}) {
        Random random(1);
        std::map<std::uint32_t, Box> expected;
        std::vector<TreeItem> items;
        for (std::uint32_t item = 0; item < 1000; ++item) {
            items.push_back({Box::around(bounds_of(random.solid(50))), item});
            expected.emplace(item, items.back().box);
        }
        Tree tree(items, build);
        for (int edit = 0; edit < cases(20'000); ++edit) {
            const auto item = static_cast<std::uint32_t>(random.below(2000));
            if (expected.erase(item) > 0) {
                tree.remove(item);
            } else {
                expected[item] = Box::around(bounds_of(random.solid(60)));
                tree.insert({expected[item], item});
            }
            if (edit % 500 == 0) {
                ASSERT_EQ(survey(tree).items, expected);
            }
        }
        EXPECT_LT(survey(tree).nodes, expected.size() / 4);
        for (const auto& entry : expected) {
            tree.remove(entry.first);
        }
        EXPECT_TRUE(tree.empty());
        EXPECT_EQ(survey(tree).nodes, 1U);
    }
}

TEST(Tree, StaysShallowWhateverTheOrderOfInserts) {
    EXPECT_LE(grow(10'000, [](double index) { return block({2 * index, 0, 0}); }).height, 9U);
    EXPECT_LE(grow(10'000, [](double /*index*/) { return block(Vec3{0}); }).height, 12U);
    EXPECT_LE(grow(2000, [](double index) { return block(Vec3{0}, Vec3{1 + index}); }).height, Tree::max_height);
    EXPECT_LE(grow(2000, [](double index) { return block({std::pow(1.005, index), 0, 0}, Vec3{0.001}); }).height,
              Tree::max_height);
}

TEST(Tree, StaysShallowAndWellFilledAsAnEstateGrowsHouseByHouse) {
    const Lattice lattice = scenes::grid_game().grid.lattice;
    Tree tree;
    std::uint32_t count = 0;
    for (const Piece& piece : scenes::estate(100'000)) {
        tree.insert({Box::around(bounds_of(pose_of(piece, lattice).place(space_of(piece.form, lattice)))), count++});
        ASSERT_LE(tree.node(tree.entry_at(Tree::top).child).height, 10) << count;
    }
    const Survey found = survey(tree);
    EXPECT_EQ(found.items.size(), count);
    EXPECT_LT(found.nodes, count / 3);
}

TEST(Tree, StaysSoundAndCompactAsManyItemsMoveTogetherOrApart) {
    Random random(1);
    std::map<std::uint32_t, Box> expected;
    std::vector<TreeItem> items;
    for (const Solid& solid : scenes::town(5000)) {
        items.push_back({Box::around(bounds_of(solid)), static_cast<std::uint32_t>(items.size())});
        expected.emplace(items.back().item, items.back().box);
    }
    Tree tree(items, Tree::Build::thorough);
    for (int edit = 0; edit < cases(200); ++edit) {
        const bool scatters = random.chance(0.3);
        const std::size_t stride = 1 + random.index(2);
        const std::size_t first = random.index(items.size());
        const std::size_t end = std::min(items.size(), first + 1 + random.index(edit % 10 == 0 ? 9000 : 300));
        glm::vec3 offset = random.vector(-40, 40);
        std::vector<TreeItem> moved;
        for (std::size_t index = first; index < end; index += stride) {
            offset = scatters ? glm::vec3(random.vector(-40, 40)) : offset;
            Box& box = expected.at(items[index].item);
            box = {box.low + offset, box.high + offset};
            moved.push_back({box, items[index].item});
        }
        tree.move_all(moved);
        const Survey found = survey(tree);
        ASSERT_EQ(found.items, expected);
        ASSERT_LT(found.nodes, items.size() / 3);
        ASSERT_LE(found.height, 12U);
    }
}

TEST(Tree, FillsItsNodesWhenItemsComeInRows) {
    const auto tile = [](double index) { return block({2 * std::fmod(index, 300), 0, 2 * std::floor(index / 300)}); };
    EXPECT_LT(grow(90'000, tile).nodes, 90'000U / 5);
}

TEST(Tree, TakesNewBoxesForAllItsItems) {
    Random random(1);
    std::vector<TreeItem> items;
    std::map<std::uint32_t, Box> doubled;
    for (std::uint32_t item = 0; item < 1000; ++item) {
        const Box box = Box::around(bounds_of(random.solid(50)));
        items.push_back({box, item});
        doubled[item] = {box.low * 2.0F, box.high * 2.0F};
    }
    Tree tree(items, Tree::Build::thorough);
    tree.refit_all([&](std::uint32_t item) { return doubled.at(item); });
    EXPECT_EQ(survey(tree).items, doubled);
}

TEST(Tree, BuildsFromItemsThatNothingTellsApart) {
    std::vector<TreeItem> items(5000);
    for (std::uint32_t item = 0; item < items.size(); ++item) {
        items[item] = {Box::around(bounds_of(Solid())), item};
    }
    for (const Tree::Build build : {Tree::Build::thorough, Tree::Build::quick}) {
        const Survey found = survey(Tree(items, build));
        EXPECT_EQ(found.items.size(), items.size());
        EXPECT_LE(found.height, 7U);
    }
}

}  // namespace trowel::test
