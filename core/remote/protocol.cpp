#include "core/remote/protocol.h"

namespace breakeven {
namespace {

Json pack(const Images& images, std::string& payload) {
  payload.append(reinterpret_cast<const char*>(images.pixels.data()), images.pixels.size());
  for (const std::uint16_t label : images.labels)
    payload += {static_cast<char>(label), static_cast<char>(label >> 8U)};
  return {{"count", images.count},
          {"height", images.height},
          {"width", images.width},
          {"pixels", images.pixels.size()},
          {"labels", images.labels.size()}};
}

Images unpack(const Json& json, std::string_view& payload) {
  const auto pixels = json.at("pixels").get<std::size_t>();
  const auto labels = json.at("labels").get<std::size_t>();
  if (payload.size() < pixels + (2 * labels)) fail("The job's data is cut off.");
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(payload.data());
  Images images{json.at("count"), json.at("height"), json.at("width"), {bytes, bytes + pixels}};
  for (std::size_t i = 0; i < labels; ++i) {
    images.labels.push_back(
        static_cast<std::uint16_t>(bytes[pixels + (2 * i)] + (256 * bytes[pixels + (2 * i) + 1])));
  }
  payload.remove_prefix(pixels + (2 * labels));
  return images;
}

// The job with every default worked out, for a helper that does not know Breakeven's rules.
Json resolved(const Job& job) {
  const Experiment& e = job.experiment;
  const Contender& c = job.contender;
  return {{"workload", name_of(e.workload)},
          {"count", job.data->train.count},
          {"batch", batch_of(e, job.data->shape())},
          {"width", e.width},
          {"seed", e.seed},
          {"algorithm", name_of(algorithm_of(e))},
          {"learning_rate", learning_rate_of(e)},
          {"augment", e.augment},
          {"vary_size", e.vary_size},
          {"devices", to_value(c.devices)},
          {"tuned", c.tuned()},
          {"threads", to_value(c.threads)},
          {"loader", uses_loader(e, c, job.data->shape())},
          {"workers", c.workers},
          {"pin", c.pin},
          {"fused", c.fused()},
          {"precision", name_of(c.precision)},
          {"cudnn_benchmark", c.cudnn_benchmark},
          {"deterministic", c.deterministic},
          {"mistake", name_of(c.mistake)}};
}

}  // namespace

Request prepare_request(const Job& job, bool with_data) {
  Request request{{{"call", "prepare"},
                   {"experiment", to_value(job.experiment)},
                   {"contender", to_value(job.contender)},
                   {"resolved", resolved(job)},
                   {"data", nullptr}}};
  if (with_data) {
    Json& data =
        request.message["data"] = {{"classes", job.data->classes}, {"class_names", job.data->class_names}};
    data["train"] = pack(job.data->train, request.payload);
    data["held_out"] = pack(job.data->held_out, request.payload);
  }
  request.message["bytes"] = request.payload.size();
  return request;
}

Job job_from(const Request& request, std::shared_ptr<const Dataset> last_data) {
  // The experiment was checked before it was sent, or is past the limits on purpose, as in the self-test.
  Json experiment = request.message.at("experiment");
  const std::int64_t width = experiment.at("width");
  experiment.erase("width");
  Job job{from_value<Experiment>(experiment), from_value<Contender>(request.message.at("contender")),
          std::move(last_data)};
  job.experiment.width = width;
  if (const Json& json = request.message.at("data"); !json.is_null()) {
    std::string_view payload = request.payload;
    Dataset data{.classes = json.at("classes"), .class_names = json.at("class_names")};
    data.train = unpack(json.at("train"), payload);
    data.held_out = unpack(json.at("held_out"), payload);
    job.data = std::make_shared<Dataset>(std::move(data));
  }
  if (!job.data) fail("The job came without data.");
  return job;
}

std::string to_line(const Json& message) {
  return message.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace breakeven
