#pragma once

#include <optional>

#include "core/protocol/workloads.h"

namespace breakeven {

// How a batch of images reaches the model: as it is, as one row, as a sequence of rows, with a grey plane
// three times over, or as whole numbers for an embedding.
enum class InputForm : std::uint8_t { image, flat, rows, colour, tokens };
inline Names names_of(InputForm /*tag*/) { return {"image", "flat", "rows", "colour", "tokens"}; }
enum class LossKind : std::uint8_t { cross_entropy, mse, file, bce, l1, huber };
inline Names names_of(LossKind /*tag*/) { return {"cross-entropy", "mse", "file", "bce", "l1", "huber"}; }
// What it draws in a training step.
enum class Randomness : std::uint8_t { none, dropout, more };
inline Names names_of(Randomness /*tag*/) { return {"none", "dropout", "more"}; }

// A user's model, as one trial batch showed it.
struct OwnModel {
  struct Size {
    std::int64_t width = 0;
    std::int64_t parameters = 0;
    std::int64_t largest_tensor = 0;
    std::int64_t activations = 0;
    double flops = 0;

    bool operator==(const Size&) const = default;
  };
  // The one that the file gives the model.
  struct Optimizer {
    std::string name;       // of its class
    std::string arguments;  // those that are not its defaults, but for the rate: "momentum=0.9"
    double learning_rate = 0;

    bool operator==(const Optimizer&) const = default;
  };
  // For this computer's engines. No file holds it.
  struct Local {
    std::string source;  // a file's absolute path, or a module
    std::string call;    // as it was asked for
    std::string encoding;
    std::vector<std::int64_t> input;  // a sample's sizes, if they were named
    std::int64_t spare_bytes = 0;
    std::string code;   // the part of the file that builds it
    Names choices;      // the file's models
    Names files;        // all of the user's that were read to build it, by absolute path
    std::string facts;  // in JSON: how the Python engine builds, feeds and trains it

    bool operator==(const Local&) const = default;
  };

  std::string name;    // of the file, without its folder, or of the module
  std::string call;    // with the arguments that were found for it
  std::string digest;  // the file's SHA-256; a module has none
  InputForm form{};
  LossKind loss{};
  Purpose purpose = Purpose::none;
  Randomness random{};
  bool takes_width = false;
  bool from_tuple = false;
  bool pretrained = false;  // the file asks for trained weights, which are not fetched
  bool convolves = false;
  bool batch_statistics = false;
  std::int64_t outputs = 0;     // of a classifier on random inputs, whose labels must stay below
  std::int64_t vocabulary = 0;  // of its embedding
  std::int64_t tensors = 0;     // of parameters
  std::vector<Size> sizes;
  std::int64_t output = 0;  // which of several goes into the loss
  std::int64_t frozen = 0;  // parameters that get no gradient
  // A SHA-256 of the user's other files that build it, and of the lines that change it once it is built.
  // Empty if there are none.
  std::string parts_digest;
  // What the file names and the user did not.
  std::optional<Optimizer> optimizer;
  std::optional<std::int64_t> batch;
  std::string input;
  bool reads_settings = false;  // false in results from before a file's own settings were read
  Notes taken;                  // phrases, for what came from the file
  Notes assumed;                // sentences, for what neither the file nor the user said
  Local local;

  bool operator==(const OwnModel&) const = default;
};

// `steady` turns dropout off. `stand_in` trains as many tiny layers in the model's place.
enum class OwnPass : std::uint8_t { real, steady, stand_in };
inline Names names_of(OwnPass /*tag*/) { return {"real", "steady", "stand-in"}; }

}  // namespace breakeven
