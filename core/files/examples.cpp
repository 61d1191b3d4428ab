#include "core/files/examples.h"

#include "resources/resources.h"

namespace breakeven {

std::vector<Document> recorded_examples() {
  std::vector<Document> examples;
  for (const auto& [name, content] : embedded_files()) {
    if (name.starts_with("examples/")) examples.push_back(parse_document(content));
  }
  return examples;
}

Document recorded_example(const std::string& name) {
  return parse_document(embedded_files().at("examples/" + name + ".json"));
}

}  // namespace breakeven
