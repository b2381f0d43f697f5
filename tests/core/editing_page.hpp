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

    void on_answer(Sequence sequence, const Answer& answer) override {
        editor.notice_answer(sequence, answer.refusal, provisional_ids(sequence), answer.created);
    }

    void on_changes(const Changes& changes) override {
        writes_seen += changes.parts.size();
        editor.notice(changes);
    }

    Editor editor{replica};
    std::size_t writes_seen = 0;
};

}  // namespace trowel::test
