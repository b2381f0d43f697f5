#include "base/text.hpp"
#include "roblox/classes.hpp"
#include "roblox/convert.hpp"
#include "roblox/families.hpp"
#include "roblox/lights_and_signs.hpp"
#include "roblox/utf8.hpp"
#include "world/group_paths.hpp"

#include <trowel/rules/command.hpp>

#include <numeric>
#include <ranges>

namespace trowel::roblox {
namespace {

/// More than a place has services. Any further roots go under the name that takes them all.
constexpr std::size_t most_roots_named = 100;

std::string describe_elsewhere(const Counts& elsewhere) {
    constexpr std::size_t most_listed = 3;
    const auto roots = commonest_first(elsewhere);
    std::size_t total = 0;
    std::vector<std::string> places;
    for (const auto& [name, count] : roots) {
        total += count;
        if (places.size() <= most_listed) {
            places.push_back(places.size() < most_listed ? name + " (" + with_commas(count) + ")" : "others");
        }
    }
    return count_of(total, "part") + " left out, under " + (roots.size() == 1 ? roots[0].first : list_of(places));
}

/// Names each class, as in "3 Fire, 2 Sound and 1 Sparkles".
std::string describe_other_instances(const Counts& by_class) {
    constexpr std::size_t most_listed = 400;
    std::size_t total = 0;
    std::vector<std::string> classes;
    for (const auto& [name, count] : commonest_first(by_class)) {
        total += count;
        if (classes.size() <= most_listed) {
            classes.push_back(classes.size() < most_listed ? with_commas(count) + " " + as_utf8(name) : "more");
        }
    }
    return count_of(total, "other instance") + " left out: " + list_of(classes);
}

/// A `Part` has studs on top and inlets underneath, unless the file says otherwise.
bool has_studs(const Instance& instance, std::string_view class_name) {
    constexpr unsigned top_and_bottom = 0b010010;
    return instance.studded_faces != 0 ||
           (class_name == "Part" && (instance.given_faces & top_and_bottom) != top_and_bottom);
}

/// Goes through a document in the order in which Studio lists it.
class Collector {
public:
    Collector(const Document& document, const RobloxOptions& options)
        : document_(document),
          keeps_loose_(options.keep_loose),
          from_(folded(options.from)),
          families_(document),
          taken_(document.instances.size()) {}

    Import collect() && {
        const Indexes roots = families_.children_of(Instance::none);
        import_.instance_count = document_.instances.size();
        import_.form.is_place =
            std::ranges::any_of(roots, [&](std::uint32_t root) { return class_at(root) == "Workspace"; });
        const auto is_part = [&](std::uint32_t index) { return kind_at(index) == Kind::part; };
        const auto part_count = static_cast<std::size_t>(std::ranges::count_if(
            std::views::iota(0U, static_cast<std::uint32_t>(document_.instances.size())), is_part));
        import_.parts.reserve(std::min(part_count, max_objects_per_command));
        for (const std::uint32_t root : roots) {
            walk(root);
        }
        if (visited_ < document_.instances.size()) {
            throw FileError("The file is damaged: its parents form a loop");
        }
        import_.warnings = report_.lines();
        if (!others_.empty()) {
            import_.warnings.push_back(describe_other_instances(others_));
        }
        if (!import_.elsewhere.empty()) {
            import_.warnings.push_back(describe_elsewhere(import_.elsewhere));
        }
        return std::move(import_);
    }

private:
    struct Visit {
        std::uint32_t index;
        std::size_t depth = 1;
        GroupPath groups{};  ///< Those of the models that it is in.
        bool is_in_part = false;
    };

    [[nodiscard]] const std::string& class_at(std::uint32_t index) const { return families_.class_at(index); }

    [[nodiscard]] Kind kind_at(std::uint32_t index) const { return families_.kind_at(index); }

    [[nodiscard]] bool is_wanted(std::uint32_t root) const {
        return !import_.form.is_place || from_ == "all" || from_ == folded(as_utf8(class_at(root)));
    }

    void walk(std::uint32_t root) {
        const bool is_taken = is_wanted(root);
        std::vector<Visit> pending{{root}};
        while (!pending.empty()) {
            Visit visit = pending.back();
            pending.pop_back();
            ++visited_;
            if (visit.depth > max_depth) {
                throw FileError(too_deep);
            }
            const Indexes children = families_.children_of(visit.index);
            const bool is_part = kind_at(visit.index) == Kind::part;
            if (is_taken) {
                take(visit, children);
            } else if (is_part) {
                const std::string name = as_utf8(class_at(root));
                const bool is_named = import_.elsewhere.size() < most_roots_named || import_.elsewhere.contains(name);
                ++import_.elsewhere[is_named ? name : "all"];
            }
            for (const std::uint32_t child : std::views::reverse(children)) {
                pending.push_back({child, visit.depth + 1, visit.groups, is_part});
            }
        }
    }

    void take(Visit& visit, Indexes children) {
        const Kind kind = kind_at(visit.index);
        // What a model file holds at its top is one thing, whatever its class. A place has its services there.
        const bool is_top = visit.depth == 1 && (noun_for(kind).empty() && kind != Kind::mesh && kind != Kind::flag);
        if (kind == Kind::part) {
            take_part(visit, children);
        } else if (kind == Kind::model && visit.groups.depth() == max_group_depth) {
            report_.note("merged into an outer model, since groups nest at most 32 deep", "model");
        } else if (kind == Kind::model || (is_top && !import_.form.is_place)) {
            const std::string& name = document_.instances[visit.index].name;
            if (name.size() > max_name_bytes) {
                report_.note("cut to 100 bytes", "name");
            }
            visit.groups =
                GroupPath(visit.groups, GroupId{++group_count_}, std::string(shortened(name, max_name_bytes)));
        } else if (!is_top) {
            leave_out(visit);
        }
    }

    [[nodiscard]] bool is_protection(std::uint32_t index) const {
        return kind_at(index) == Kind::flag && document_.instances[index].name == protection_name;
    }

    void take_part(const Visit& visit, Indexes children) {
        const Instance* mesh = nullptr;
        bool is_protected = true;
        for (const std::uint32_t child : children) {
            mesh = kind_at(child) == Kind::mesh ? &document_.instances[child] : mesh;
            is_protected = is_protection(child) ? document_.instances[child].value : is_protected;
        }
        std::optional<Part> part = convert_part(document_, document_.instances[visit.index], mesh, report_);
        if (!part) {
            return;
        }
        if (import_.parts.size() >= max_objects_per_command) {
            throw FileError("A file must hold at most 100000 parts");
        }
        if (!part->anchored && !keeps_loose_) {
            part->anchored = true;
            report_.note("anchored", "loose part");
        }
        part->is_protected = is_protected;
        put_in_groups(*part, visit.groups);
        take_light_and_sign(families_, visit.index, *part, taken_, report_);
        note_dropped_properties(visit.index);
        import_.parts.push_back(std::move(*part));
    }

    void note_dropped_properties(std::uint32_t index) {
        const Instance& instance = document_.instances[index];
        for (const auto& [is_dropped, words] :
             {std::pair(has_studs(instance, class_at(index)), "made smooth, without studs or inlets"),
              {instance.has_tags, "imported without tags"},
              {instance.has_attributes, "imported without attributes"},
              {instance.has_custom_physics, "imported without custom physical properties"}}) {
            if (is_dropped) {
                report_.note(words);
            }
        }
    }

    void leave_out(const Visit& visit) {
        const Kind kind = kind_at(visit.index);
        const bool is_worked_in = visit.is_in_part && (kind == Kind::mesh || is_protection(visit.index));
        if (is_worked_in || kind == Kind::unseen || taken_[visit.index]) {
            return;
        }
        if (kind == Kind::folder) {
            if (!families_.children_of(visit.index).empty()) {
                report_.note("emptied into the model or place around", "folder");
            }
            return;
        }
        if (noun_for(kind).empty()) {
            ++others_[class_at(visit.index)];
            return;
        }
        const bool is_bare = kind == Kind::terrain && !document_.instances[visit.index].has_voxels;
        report_.leave_out(noun_for(kind), is_bare ? 0 : 1);
    }

    const Document& document_;
    bool keeps_loose_;
    std::string from_;  ///< Folded.
    Families families_;
    std::vector<bool> taken_;  ///< By index, whether an instance has become a part's light or its sign.
    Counts others_;            ///< What is left out and has no word of its own, by class.
    Import import_;
    ConversionReport report_;
    std::size_t visited_ = 0;
    std::uint32_t group_count_ = 0;
};

}  // namespace

Import collect_parts(const Document& document, const RobloxOptions& options) {
    return Collector(document, options).collect();
}

}  // namespace trowel::roblox
