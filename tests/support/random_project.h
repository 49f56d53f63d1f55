// A small game level that a camera flies through, and the edits that its team might commit. The edits are written from
// what people do to a scene, and know nothing of what a gate checks.
#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <random>

#include "base/json.h"

namespace drawbench {

struct Project {
    Json scenario;
    // The files beside the scenario, by name.
    std::map<std::string, std::string> files;
};

// The same seed gives the same numbers with every standard library.
class Dice {
public:
    explicit Dice(unsigned seed) : engine_(seed) {}

    int between(int least, int most) {
        return least + static_cast<int>(engine_() % static_cast<unsigned>(most - least + 1));
    }

    template <class Item>
    Item oneOf(const std::vector<Item>& items) {
        return items[between(0, static_cast<int>(items.size()) - 1)];
    }

private:
    std::mt19937 engine_;
};

// Each layer stands at a random place along the camera's path, and is in view for only a part of it.
Project randomProject(Dice& dice);

// Each makes one random edit, and returns a description of it.
std::string doHarm(Project& project, Dice& dice);
std::string doNoHarm(Project& project, Dice& dice);

}  // namespace drawbench
