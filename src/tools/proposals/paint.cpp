#include "tools/proposals/proposal.hpp"

#include <trowel/rules/builds.hpp>

namespace trowel {
namespace {

/// A quick stroke is looked along at this spacing in pixels, so that it leaves no part out.
constexpr double brush_spacing = 4;
constexpr double most_dabs = 500;

class Stroke final : public Proposal {
public:
    explicit Stroke(const Editor& editor) : editor_(editor) {}

    bool follow(const std::optional<Pixel>& pixel) override {
        std::vector<ObjectId> ids = is_pressed_ ? ids_ : std::vector<ObjectId>();
        if (pixel) {
            brush(is_pressed_ ? last_pixel_.value_or(*pixel) : *pixel, *pixel, ids);
        }
        last_pixel_ = pixel;
        std::erase_if(ids, [&](ObjectId id) { return !editor_.world().solid(id); });
        sort_and_drop_repeats(ids);
        Properties paint = paint_of(editor_.settings());
        if (ids == ids_ && paint == paint_) {
            return false;
        }
        ids_ = std::move(ids);
        paint_ = std::move(paint);
        painted_ = painted_copy();
        return true;
    }

    [[nodiscard]] std::optional<Command> command() const override {
        return ids_.empty() || paint_.empty() ? std::nullopt : std::optional<Command>(SetProperties{ids_, paint_});
    }

    [[nodiscard]] Preview preview() const override { return painted_ ? Preview{Ghost{painted_}} : Preview(); }
    [[nodiscard]] std::size_t size() const override { return ids_.size(); }
    void set_pressed(bool pressed) override { is_pressed_ = pressed; }

    void rename(const IdRange& provisional, const IdRange& confirmed) override {
        for (ObjectId& id : ids_) {
            id = renamed(id, provisional, confirmed);
        }
    }

private:
    /// Touching any of the selection paints all of it.
    void brush(const Pixel& from, const Pixel& to, std::vector<ObjectId>& ids) const {
        const double dabs = std::clamp(std::ceil(glm::distance(from, to) / brush_spacing), 1.0, most_dabs);
        bool touches_selection = false;
        for (int dab = 1; dab <= static_cast<int>(dabs); ++dab) {
            ids.push_back(editor_.aim(glm::mix(from, to, dab / dabs)).value_or(Hit()).object);
            touches_selection = touches_selection || editor_.selection().contains(ids.back());
        }
        if (touches_selection) {
            std::ranges::copy(editor_.selection().ids(), std::back_inserter(ids));
        }
    }

    [[nodiscard]] std::shared_ptr<const Build> painted_copy() const {
        Result<Build> build = copy_of(editor_.world(), ids_);
        const Result<PartChange> change = change_setting(paint_);
        if (!build || !change) {
            return nullptr;
        }
        for (Object& object : *build) {
            (*change)(std::get<Part>(object));
        }
        return std::make_shared<Build>(std::move(*build));
    }

    const Editor& editor_;
    bool is_pressed_ = false;
    std::optional<Pixel> last_pixel_;
    std::vector<ObjectId> ids_;
    Properties paint_;
    std::shared_ptr<const Build> painted_;
};

}  // namespace

std::unique_ptr<Proposal> propose_paint(const Editor& editor) {
    return std::make_unique<Stroke>(editor);
}

}  // namespace trowel
