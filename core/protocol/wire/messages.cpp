#include "core/protocol/wire/messages.h"

namespace breakeven {
namespace {

Json pack(const Split& split, std::string& payload) {
  Json json = Json::object();
  for (const auto& [name, tensor] : split) {
    payload.resize((payload.size() + 7) / 8 * 8);  // so that any type is aligned
    json[name] = {{"type", name_of(tensor.type)},
                  {"shape", tensor.shape},
                  {"offset", payload.size()},
                  {"bytes", tensor.bytes.size()}};
    payload.append(reinterpret_cast<const char*>(tensor.bytes.data()), tensor.bytes.size());
  }
  return json;
}

Split unpack(const Json& json, const std::string& payload) {
  Split split;
  for (const auto& item : json.items()) {
    const auto offset = item.value().at("offset").get<std::size_t>();
    const auto bytes = item.value().at("bytes").get<std::size_t>();
    if (offset > payload.size() || bytes > payload.size() - offset) fail("The job's data is cut off.");
    split[item.key()] = {from_value<TensorType>(item.value().at("type")),
                         item.value().at("shape"),
                         {reinterpret_cast<const std::uint8_t*>(&payload[offset]), bytes}};
  }
  return split;
}

// With the part that no file holds.
void describe_whole(Fields& fields, OwnModel& model) {
  describe(fields, model);
  fields("local", model.local);
}

void describe_work(Fields& fields, Work& work) {
  fields("workload", work.workload);
  fields("width", work.width);
  fields("batch", work.batch);
  fields("seed", work.seed);
  fields("algorithm", work.algorithm);
  fields("learning_rate", work.learning_rate);
  fields("augment", work.augment);
  fields("vary_size", work.vary_size);
  fields("plan", work.plan);
  fields("pass", work.pass);
  fields("script", work.script);
}

}  // namespace

Json whole_value(OwnModel model) {
  Json json = Json::object();
  Fields fields(json);
  describe_whole(fields, model);
  return json;
}

Request prepare_request(const Work& work, bool with_data) {
  Request request{{{"call", "prepare"}, {"work", Json::object()}, {"data", nullptr}}};
  Fields fields(request.message["work"]);
  Work copy = work;
  describe_work(fields, copy);
  request.message["work"]["own"] = work.own ? whole_value(*work.own) : Json();
  if (with_data) {
    Json data = to_value(work.data.shape);
    data["class_names"] = work.data.class_names;
    data["train"] = pack(work.data.train, request.payload);
    data["held_out"] = pack(work.data.held_out, request.payload);
    request.message["data"] = data;
  }
  request.message["bytes"] = request.payload.size();
  return request;
}

Work work_from(Request request, const WorkData& kept) {
  Work work{.data = kept};
  Fields fields(request.message.at("work"), {"work"});
  describe_work(fields, work);
  if (const Json& json = request.message.at("data"); !json.is_null()) {
    const auto payload = std::make_shared<const std::string>(std::move(request.payload));
    work.data = {from_value<DataShape>(json, {"data", true}), json.at("class_names"),
                 unpack(json.at("train"), *payload), unpack(json.at("held_out"), *payload), payload};
  }
  if (!work.data.owner) fail("The job came without data.");
  return work;
}

OwnModel model_from(const Json& reply) {
  OwnModel model;
  Fields fields(reply, {"reply"});
  describe_whole(fields, model);
  return model;
}

void describe(Fields& fields, OwnModel::Local& local) {
  fields("source", local.source);
  fields("call", local.call);
  fields("encoding", local.encoding);
  fields("input", local.input);
  fields("spare_bytes", local.spare_bytes);
  fields("code", local.code);
  fields("choices", local.choices);
  fields("files", local.files);
  fields("facts", local.facts);
}

void describe(Fields& fields, EvaluationOrder& order) {
  fields("samples", order.samples);
  fields("examples", order.examples);
  fields("characters", order.characters);
  fields("temperature", order.temperature);
  fields("hashes_weights", order.hashes_weights);
}

void describe(Fields& fields, StepOrder& order) {
  fields("count", order.count);
  fields("burst", order.burst);
  fields("learn", order.learn);
  fields("split", order.split);
  fields("aside", order.aside);
}

void describe(Fields& fields, Timings& timings) {
  fields("seconds", timings.seconds);
  fields("phases", timings.phases);
  fields.losses("losses", timings.losses);
  fields("processor_seconds", timings.helper_seconds);
  fields("openings", timings.openings);
  fields("ended", timings.ended);
  fields("ranks", timings.ranks);
  fields("other_load", timings.other_load);
}

std::string to_line(const Json& message) {
  return message.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace breakeven
