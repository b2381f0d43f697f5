#include "base/text.hpp"
#include "roblox/classes.hpp"
#include "roblox/convert.hpp"
#include "roblox/utf8.hpp"

#include <trowel/rules/command.hpp>

#include <numeric>
#include <ranges>

namespace trowel::roblox {
namespace {

using Indexes = std::span<const std::uint32_t>;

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

/// Each instance's children, in order.
class Families {
public:
    explicit Families(const std::vector<Instance>& instances) : instances_(instances), by_parent_(instances.size()) {
        std::iota(by_parent_.begin(), by_parent_.end(), 0U);
        std::ranges::stable_sort(by_parent_, {}, [&](std::uint32_t index) {
            return std::pair(instances[index].parent, instances[index].rank);
        });
    }

    [[nodiscard]] Indexes children_of(std::uint32_t parent) const {
        return std::ranges::equal_range(by_parent_, parent, {},
                                        [&](std::uint32_t index) { return instances_[index].parent; });
    }

private:
    const std::vector<Instance>& instances_;
    std::vector<std::uint32_t> by_parent_;
};

/// Goes through a document in the order in which Studio lists it.
class Collector {
public:
    Collector(const Document& document, const RobloxOptions& options)
        : document_(document),
          keeps_loose_(options.keep_loose),
          from_(folded(options.from)),
          families_(document.instances) {
        std::ranges::transform(document.class_names, std::back_inserter(kinds_), kind_of);
    }

    Import collect() && {
        const Indexes roots = families_.children_of(Instance::none);
        import_.instance_count = document_.instances.size();
        import_.form.is_place =
            std::ranges::any_of(roots, [&](std::uint32_t root) { return class_at(root) == "Workspace"; });
        const auto is_part = [&](const Instance& instance) { return kinds_[instance.class_index] == Kind::part; };
        const auto part_count = static_cast<std::size_t>(std::ranges::count_if(document_.instances, is_part));
        import_.parts.reserve(std::min(part_count, max_objects_per_command));
        for (const std::uint32_t root : roots) {
            walk(root);
        }
        if (visited_ < document_.instances.size()) {
            throw FileError("The file is damaged: its parents form a loop");
        }
        import_.warnings = report_.lines();
        if (!import_.elsewhere.empty()) {
            import_.warnings.push_back(describe_elsewhere(import_.elsewhere));
        }
        return std::move(import_);
    }

private:
    struct Visit {
        std::uint32_t index;
        std::size_t depth = 1;
        GroupId group = GroupId::none;  ///< That of the outermost model that it is in.
        bool is_in_part = false;
    };

    [[nodiscard]] const std::string& class_at(std::uint32_t index) const {
        return document_.class_of(document_.instances[index]);
    }

    [[nodiscard]] Kind kind_at(std::uint32_t index) const { return kinds_[document_.instances[index].class_index]; }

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
                pending.push_back({child, visit.depth + 1, visit.group, is_part});
            }
        }
    }

    void take(Visit& visit, Indexes children) {
        const Kind kind = kind_at(visit.index);
        // What a model file holds at its top is one thing, whatever its class. A place has its services there.
        const bool is_top = visit.depth == 1 && (kind == Kind::other || kind == Kind::unseen);
        if (kind == Kind::part) {
            take_part(visit, children);
        } else if (kind == Kind::model && visit.group != GroupId::none) {
            report_.note("merged into an outer model's group", "model");
        } else if (kind == Kind::model || (is_top && !import_.form.is_place)) {
            visit.group = GroupId{++group_count_};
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
        part->group = visit.group;
        import_.parts.push_back(std::move(*part));
    }

    void leave_out(const Visit& visit) {
        const Kind kind = kind_at(visit.index);
        const bool is_worked_in = visit.is_in_part && (kind == Kind::mesh || is_protection(visit.index));
        if (is_worked_in || kind == Kind::unseen) {
            return;
        }
        const bool is_bare = kind == Kind::terrain && !document_.instances[visit.index].has_voxels;
        report_.leave_out(noun_for(kind), is_bare ? 0 : 1);
    }

    const Document& document_;
    bool keeps_loose_;
    std::string from_;  ///< Folded.
    Families families_;
    std::vector<Kind> kinds_;  ///< By class.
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
