#include "rules/build_geometry.hpp"
#include "rules/part_change.hpp"
#include "rules/request.hpp"
#include "tools/proposals/proposal.hpp"

#include <trowel/rules/builds.hpp>
#include <trowel/rules/ready_made_hooks.hpp>

namespace trowel {
namespace {

/// Only new objects, new properties and alignments have one.
std::optional<Ghost> ghost_of(const Editor& editor, const Command& command) {
    if (const auto* placing = std::get_if<PlaceBuild>(&command)) {
        const Price price = price_of(editor.session().rules().game.economy, placing->build);
        return Ghost{.build = std::make_shared<Build>(placing->build), .price = price};
    }
    if (is_one_of<Align, Distribute>(command)) {
        const std::shared_ptr<const Build> aligned = objects_after(editor, command, editor.selection().ids());
        return aligned ? std::optional(Ghost{.build = aligned, .replaces_selection = true}) : std::nullopt;
    }
    const auto* setting = std::get_if<SetProperties>(&command);
    if (setting == nullptr) {
        return std::nullopt;
    }
    Result<Build> build = with_properties(objects_of(editor.world(), setting->ids), setting->properties);
    if (!build) {
        return std::nullopt;
    }
    return Ghost{.build = std::make_shared<Build>(std::move(*build)), .replaces_selection = true};
}

class Suggestion final : public Proposal {
public:
    Suggestion(Command command, std::optional<Ghost> ghost) : command_(std::move(command)), ghost_(std::move(ghost)) {}

    bool follow(const std::optional<Pixel>& /*pixel*/) override { return false; }
    [[nodiscard]] std::optional<Command> command() const override { return command_; }
    [[nodiscard]] Preview preview() const override { return {ghost_}; }
    [[nodiscard]] std::size_t size() const override { return ghost_ ? ghost_->build->size() : 0; }
    bool regrab() override { return false; }

private:
    Command command_;
    std::optional<Ghost> ghost_;
};

}  // namespace

std::unique_ptr<Proposal> propose_exactly(const Editor& editor, Command command) {
    std::optional<Ghost> ghost = ghost_of(editor, command);
    return std::make_unique<Suggestion>(std::move(command), std::move(ghost));
}

std::unique_ptr<Proposal> propose_for_part(Command command, const Part& part) {
    return std::make_unique<Suggestion>(std::move(command), Ghost{std::make_shared<Build>(1, part)});
}

std::shared_ptr<const Build> objects_after(const Editor& editor, const Command& command,
                                           const std::vector<ObjectId>& ids) {
    const Result<Plan> plan =
        plan_request({editor.session().rules(), editor.world(), Actor::game(), ObjectId::none}, command);
    if (!plan) {
        return nullptr;
    }
    Build build;
    for (const ObjectId id : ids) {
        const auto edit = std::ranges::lower_bound(plan->edits, id, {}, &Edit::id);
        if (auto object = edit != plan->edits.end() && edit->id == id ? edit->after : editor.world().object(id)) {
            build.push_back(std::move(*object));
        }
    }
    return std::make_shared<Build>(std::move(build));
}

Result<Build> with_properties(Result<Build> build, const Properties& properties) {
    const Result<PartChange> change = part_change_of(properties);
    if (!build || !change) {
        return build ? change.refusal() : build.refusal();
    }
    for (Object& object : *build) {
        if (auto* part = std::get_if<Part>(&object)) {
            (*change)(*part);
            if (const auto flaw = find_flaw(*part)) {
                return Refusal(Reason::invalid, *flaw);
            }
        }
    }
    return build;
}

}  // namespace trowel
