#include "plan/traffic_model.h"

namespace drawbench {
namespace {

constexpr double kPixelBytes = 4;
constexpr double kShadowTexelBytes = 2;

double attachmentBytes(const Plan& plan) {
    const double pixels = static_cast<double>(plan.target.width) * plan.target.height * plan.target.views();
    // A post pass reads the scene and writes the picture; the occluders' depth is stored, and read into the pyramid.
    return pixels * kPixelBytes * (1 + (plan.post ? 2 : 0) + (plan.pyramid ? 2 * plan.target.samples : 0)) +
           kShadowTexelBytes * plan.shadowSize * plan.shadowSize;
}

}  // namespace

// At the right mip level a fragment brings in about one new texel, and a quarter of one from the next level.
double texelBytes(const BucketPlan& bucket) {
    static const std::map<TextureEncoding, double> bytesPerTexel{
        {TextureEncoding::Rgba8, 4},   {TextureEncoding::Bc1, 0.5},           {TextureEncoding::Bc3, 1},
        {TextureEncoding::Astc4x4, 1}, {TextureEncoding::Astc6x6, 16.0 / 36}, {TextureEncoding::Astc8x8, 0.25}};
    double bytes = 0;
    for (const auto& [binding, texture, sampler] : bucket.textures) {
        if (!texture) {
            bytes += kShadowTexelBytes;
        } else if (texture->width * texture->height > 1) {
            const bool twoLevels = sampler.filter == Filter::Trilinear && texture->levels.size() > 1;
            bytes += bytesPerTexel.at(texture->encoding) * (twoLevels ? 1.25 : 1);
        }
    }
    return bytes;
}

double blendingBytes(const BucketPlan& bucket) {
    return bucket.state.blend == Blend::Alpha ? 2 * kPixelBytes : 0;
}

ModelledTraffic modelTraffic(const Plan& plan, const Captured& frame, const ExecutedWork& work,
                             std::size_t checkedFrame) {
    ModelledTraffic traffic;
    // Buckets with one name share their count of fragments.
    std::set<std::string> materials;
    for (std::size_t index = 0; index < frame.indicesDrawn.size(); ++index) {
        const BucketPlan& bucket = plan.buckets.at(index);
        const GroupPlan& group = plan.groups[bucket.group];
        if (materials.insert(bucket.name).second) {
            const auto fragments =
                static_cast<double>(work.at(bucket.name).at(WorkStage::Fragment, checkedFrame).invocations);
            traffic.texels += fragments * texelBytes(bucket);
            traffic.blending += fragments * blendingBytes(bucket);
        }
        const auto indices = static_cast<double>(frame.indicesDrawn[index]);
        const double copies = indices / static_cast<double>(bucket.mesh->indices.size());
        const bool baked = group.traits().bakesInstances();
        const std::size_t vertexBytes =
            sizeof(Vertex) + (bucket.state.source == InstanceSource::BakedWithOrigin ? sizeof(vec4) : 0);
        traffic.vertices += copies * static_cast<double>(bucket.mesh->vertices.size() * vertexBytes) +
                            indices * (baked || bucket.mesh->vertices.size() > 0xffff ? 4 : 2);
        if (!baked)
            traffic.instances += copies * static_cast<double>(bucket.state.source == InstanceSource::Pushed
                                                                  ? sizeof(ObjectConstants)
                                                                  : bytesOf(group.listFormat()));
    }
    traffic.instances += static_cast<double>(frame.counts.cullBytes);
    traffic.uploads += static_cast<double>(frame.counts.uploadBytes);
    traffic.attachments += attachmentBytes(plan);
    return traffic;
}

}  // namespace drawbench
