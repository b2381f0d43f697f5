#include "rules/build_geometry.hpp"
#include "tools/proposals/proposal.hpp"
#include "world/id_lists.hpp"

#include <trowel/rules/builds.hpp>

#include <utility>

namespace trowel {
namespace {

/// A quick stroke is looked along at this spacing in pixels, so that it leaves no part out.
constexpr double brush_spacing = 4;
constexpr double most_dabs = 500;

class Stroke final : public Proposal {
public:
    explicit Stroke(const Editor& editor) : editor_(editor) {}

    bool follow(const std::optional<Pixel>& pixel) override {
        Touched touched = is_pressed_ ? touched_ : Touched{};
        if (pixel) {
            brush(is_pressed_ ? last_pixel_.value_or(*pixel) : *pixel, *pixel, touched);
        }
        last_pixel_ = pixel;
        Properties paint = paint_of(editor_.settings());
        if (!std::exchange(is_stale_, false) && touched == touched_ && paint == paint_) {
            return false;
        }
        touched_ = std::move(touched);
        paint_ = std::move(paint);
        ids_ = parts_touched();
        painted_ = painted_copy();
        return true;
    }

    [[nodiscard]] std::optional<Command> command() const override {
        return ids_.empty() || paint_.empty() ? std::nullopt : std::optional<Command>(SetProperties{ids_, paint_});
    }

    [[nodiscard]] Preview preview() const override { return painted_ ? Preview{Ghost{painted_}} : Preview(); }
    [[nodiscard]] std::size_t size() const override { return ids_.size(); }
    void set_pressed(bool pressed) override { is_pressed_ = pressed; }

    void notice(const Changes& changes) override {
        const auto is_painted = [&](ObjectId id) { return std::ranges::binary_search(ids_, id); };
        is_stale_ = is_stale_ || std::ranges::any_of(changes.object_ids(), is_painted);
    }

    void rename(const IdRange& provisional, const IdRange& confirmed) override {
        for (ObjectId& id : touched_.others) {
            id = renamed(id, provisional, confirmed);
        }
    }

private:
    /// Touching any of the selection paints all of it.
    struct Touched {
        std::optional<std::uint64_t> selection{};  ///< Its revision, if it has been touched.
        std::vector<ObjectId> others{};

        bool operator==(const Touched&) const = default;
    };

    void brush(const Pixel& from, const Pixel& to, Touched& touched) const {
        const double dabs = std::clamp(std::ceil(glm::distance(from, to) / brush_spacing), 1.0, most_dabs);
        for (int dab = 1; dab <= static_cast<int>(dabs); ++dab) {
            const ObjectId id = editor_.aim(glm::mix(from, to, dab / dabs)).value_or(Hit()).object;
            if (editor_.selection().contains(id)) {
                touched.selection = editor_.selection().revision();
            } else {
                touched.others.push_back(id);
            }
        }
        sort_and_drop_repeats(touched.others);
    }

    [[nodiscard]] std::vector<ObjectId> parts_touched() const {
        std::vector<ObjectId> ids = touched_.selection ? editor_.selection().ids() : std::vector<ObjectId>();
        std::ranges::copy(touched_.others, std::back_inserter(ids));
        std::erase_if(ids, [&](ObjectId id) {
            return !editor_.world().solid(id) || editor_.sight().locked.contains(editor_.world(), id);
        });
        sort_and_drop_repeats(ids);
        return ids;
    }

    [[nodiscard]] std::shared_ptr<const Build> painted_copy() const {
        Result<Build> build = with_properties(objects_of(editor_.world(), ids_), paint_);
        return build ? std::make_shared<Build>(std::move(*build)) : nullptr;
    }

    const Editor& editor_;
    bool is_pressed_ = false;
    std::optional<Pixel> last_pixel_;
    bool is_stale_ = false;
    Touched touched_;
    std::vector<ObjectId> ids_;
    Properties paint_;
    std::shared_ptr<const Build> painted_;
};

}  // namespace

std::unique_ptr<Proposal> propose_paint(const Editor& editor) {
    return std::make_unique<Stroke>(editor);
}

}  // namespace trowel
