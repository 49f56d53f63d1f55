// Checks documents against the part of JSON Schema that this project's schemas use, with messages that name the key and
// suggest a remedy.
#pragma once

#include <functional>

#include "base/json.h"

namespace drawbench {

// Throws std::logic_error for a keyword, or a combination of keywords, that validate() does not implement and would
// therefore pass over. `annotations` are the schema's own keywords, which do not bear on validity.
Json parseSchema(std::string_view text, const std::vector<std::string>& annotations = {});

// A partial document, which a patch may yet complete, can lack required keys.
enum class Completeness { Partial, Whole };

struct ValidationRules {
    Completeness completeness = Completeness::Whole;
    // Gets the name of each member and the schema of its object. It may throw an InputError.
    std::function<void(const std::string& name, const Json& objectSchema)> checkName;
};

// Throws an InputError that names the key.
void validate(const Json& document, const Json& schema, const ValidationRules& rules = {});

// Follows a $ref into `root`, and picks the alternative of an anyOf that has the value's type.
const Json& schemaFor(const Json& node, const Json& value, const Json& root);

// Null when the schema does not describe that key.
const Json* schemaOfMember(const Json& schema, const std::string& key);

}  // namespace drawbench
