#include "formats/roblox/convert.hpp"

#include <trowel/rules/command.hpp>

#include <algorithm>

namespace trowel::roblox {
namespace {

constexpr std::size_t max_depth = 1000;

struct Lineage {
    const Instance* root = nullptr;
    std::size_t depth = 0;
    const Instance* model = nullptr;  ///< The outermost that it is in, or is.
};

/// What a model file holds at its top is one thing, whatever its class, unless that is a part.
bool is_model(const Document& document, const Instance& instance) {
    const std::string& class_name = document.class_of(instance);
    const bool is_root = instance.parent == Instance::no_parent;
    return class_name == "Model" || (is_root && class_name != "Workspace" && !is_part_class(class_name));
}

/// Each instance's root. A loop of parents counts as endless nesting.
std::vector<Lineage> trace_lineages(const Document& document) {
    const std::vector<Instance>& instances = document.instances;
    const auto enter = [&](Lineage& lineage, const Instance& instance) {
        ++lineage.depth;
        lineage.model = lineage.model == nullptr && is_model(document, instance) ? &instance : lineage.model;
    };
    std::vector<Lineage> lineages(instances.size());
    std::vector<std::size_t> path;
    for (std::size_t start = 0; start < instances.size(); ++start) {
        std::size_t index = start;
        while (lineages[index].root == nullptr && instances[index].parent != Instance::no_parent &&
               path.size() < max_depth) {
            path.push_back(index);
            index = instances[index].parent;
        }
        Lineage lineage = lineages[index];
        if (lineage.root == nullptr) {
            lineage.root = &instances[index];
            enter(lineage, instances[index]);
        }
        if (lineage.depth + path.size() > max_depth) {
            throw FileError("A file must nest at most 1000 levels deep");
        }
        lineages[index] = lineage;
        for (; !path.empty(); path.pop_back()) {
            enter(lineage, instances[path.back()]);
            lineages[path.back()] = lineage;
        }
    }
    return lineages;
}

/// Each instance's mesh child, or null. Of several, the last counts.
std::vector<const Instance*> find_meshes(const Document& document) {
    std::vector<const Instance*> meshes(document.instances.size());
    for (const Instance& instance : document.instances) {
        if (instance.parent != Instance::no_parent && is_mesh_class(document.class_of(instance))) {
            meshes[instance.parent] = &instance;
        }
    }
    return meshes;
}

}  // namespace

Import collect_parts(const Document& document) {
    const std::vector<Lineage> lineages = trace_lineages(document);
    const std::vector<const Instance*> meshes = find_meshes(document);
    const auto is_in_workspace = [&](const Lineage& lineage) {
        return document.class_of(*lineage.root) == "Workspace";
    };
    const bool is_place = std::ranges::any_of(lineages, is_in_workspace);
    Import import;
    Account account;
    for (std::size_t index = 0; index < document.instances.size(); ++index) {
        const Instance& instance = document.instances[index];
        if (!is_part_class(document.class_of(instance))) {
            continue;
        }
        if (is_place && !is_in_workspace(lineages[index])) {
            account.note("left out for being outside Workspace");
        } else if (auto part = convert_part(document, instance, meshes[index], account)) {
            const Instance* model = lineages[index].model;
            part->group = static_cast<GroupId>(model != nullptr ? model - document.instances.data() + 1 : 0);
            import.parts.push_back(std::move(*part));
        }
        if (import.parts.size() > max_objects_per_command) {
            throw FileError("A file must hold at most 100000 parts");
        }
    }
    import.warnings = account.lines();
    return import;
}

}  // namespace trowel::roblox
