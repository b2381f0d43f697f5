#pragma once

#include "network.hpp"

#include <trowel/tools/editor.hpp>

#include <glm/gtc/matrix_transform.hpp>

namespace trowel::test {

class EditingPage final : public Page {
public:
    /// Seen from straight above, ten pixels to a unit.
    EditingPage(Room& room, PlayerId player) : Page(room, player) {
        const glm::dmat4 camera = glm::lookAt(up * 200.0, Vec3{0}, {0, 0, -1});
        editor.set_view({glm::ortho(-50.0, 50.0, -50.0, 50.0, 1.0, 500.0) * camera, {1000, 1000}});
    }

    [[nodiscard]] static Pixel pixel_of(double x, double z) { return {500 + 10 * x, 500 + 10 * z}; }

    void on_answer(Sequence sequence, const Answer& answer) override { editor.notice_answer(sequence, answer); }

    void on_changes(const Changes& changes) override {
        writes_seen += changes.parts.size();
        editor.notice(changes);
        if (also_notice) {
            also_notice(changes);
        }
    }

    Editor editor{replica};
    std::size_t writes_seen = 0;
    std::function<void(const Changes&)> also_notice;
};

class Editing : public Network {
protected:
    explicit Editing(Game game = {}) : Network(std::move(game)) { settle({&page}); }

    std::vector<ObjectId> build(std::span<const Solid> solids) {
        PlaceParts command;
        for (const Solid& solid : solids) {
            command.parts.push_back({.solid = solid});
        }
        const IdRange ids{room.world().next_id(), static_cast<std::uint32_t>(solids.size())};
        room.submit(Actor::game(), command, {});
        for (std::size_t sent = 0; sent <= solids.size(); sent += 4000) {
            settle({&page});
        }
        return ids.ids();
    }

    std::vector<ObjectId> build_row() {
        return build(std::vector{block({0, 1, 0}), block({5, 1, 0}), block({10, 1, 0})});
    }

    void point_at(double x, double z) { editor.move_pointer(EditingPage::pixel_of(x, z)); }

    void press_at(double x, double z, bool extend = false) {
        point_at(x, z);
        editor.press(extend);
    }

    void click_at(double x, double z, bool extend = false) {
        press_at(x, z, extend);
        EXPECT_FALSE(editor.release());
    }

    EditingPage page{room, join("ann")};
    Editor& editor = page.editor;
};

}  // namespace trowel::test
