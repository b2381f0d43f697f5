#include "rules/build_geometry.hpp"
#include "rules/part_change.hpp"
#include "tools/proposals/proposal.hpp"

#include <trowel/rules/builds.hpp>
#include <trowel/rules/ready_made_hooks.hpp>

namespace trowel {
namespace {

/// Only new objects and new properties have one.
std::optional<Ghost> ghost_of(const Editor& editor, const Command& command) {
    if (const auto* placing = std::get_if<PlaceBuild>(&command)) {
        const Price price = price_of(editor.session().rules().game.economy, placing->build);
        return Ghost{.build = std::make_shared<Build>(placing->build), .price = price};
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
