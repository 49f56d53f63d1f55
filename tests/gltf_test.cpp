#include "tests/support/gltf_builder.h"
#include "tests/support/workspace.h"

namespace drawbench {
namespace {

constexpr const char* kUseModel = "layers.wall.mesh=model.glb";

class Gltf : public Workspace {
protected:
    void addMesh(const std::vector<Json>& primitives) { file.add("meshes", {{"primitives", primitives}}); }

    // A square with this material, and a new texture as its base colour.
    Json textured(const Picture& picture, Json material = Json::object(), const Json& reference = Json::object()) {
        const int image =
            file.add("images", {{"bufferView", file.addView(encodePng(picture))}, {"mimeType", "image/png"}});
        Json& slot = material["pbrMetallicRoughness"]["baseColorTexture"] = reference;
        slot["index"] = file.add("textures", {{"source", image}});
        Json primitive = file.square();
        primitive["material"] = file.add("materials", material);
        return primitive;
    }

    void save() {
        if (!file.document.contains("nodes")) file.add("nodes", {{"mesh", 0}});
        write("model.glb", file.glb());
    }

    Model load() {
        save();
        return *Library().model(FileRef{folder / "model.glb"});
    }

    std::string error() {
        save();
        return errorOf(kWall, {kUseModel});
    }

    GltfBuilder file;
};

// Twice the area that faces +Z.
float frontArea(const Mesh& mesh) {
    float area = 0;
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        const auto corner = [&](std::size_t index) { return mesh.vertices[mesh.indices[first + index]].position; };
        area += cross(corner(1) - corner(0), corner(2) - corner(0)).z;
    }
    return area;
}

TEST_F(Gltf, ListsStripsFansAndEveryIndexTypeGiveOneSquareWithFlatNormals) {
    const std::vector<Json> forms{{{"indices", file.indices<std::uint8_t>({0, 1, 2, 2, 1, 3})}},
                                  {{"indices", file.indices<std::uint32_t>({0, 1, 2, 2, 1, 3})}},
                                  {{"indices", nullptr}, {"mode", 5}},
                                  {{"indices", file.indices<std::uint16_t>({0, 1, 3, 2})}, {"mode", 6}}};
    for (const Json& form : forms) {
        Json primitive = file.square();
        primitive.merge_patch(form);
        file.document["meshes"] = {{{"primitives", {primitive}}}};
        const Mesh mesh = *load().parts.at(0).mesh;
        EXPECT_EQ(mesh.indices.size(), 6U);
        EXPECT_EQ(frontArea(mesh), 2) << form;
        for (const Vertex& vertex : mesh.vertices) EXPECT_EQ(vertex.unitNormal(), vec3(0, 0, 1));
    }
}

TEST_F(Gltf, HierarchiesComposeAndMirrorsKeepTheirFront) {
    addMesh({file.square()});
    file.add("nodes", {{"translation", {10, 0, 0}}, {"scale", {-2, 1, 1}}, {"children", {1}}});
    file.add("nodes", {{"matrix", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 5, 0, 1}}, {"mesh", 0}});
    const Mesh mesh = *load().parts.at(0).mesh;
    EXPECT_EQ(boundsOf(mesh).low, vec3(7, 4.5, 0));
    EXPECT_EQ(boundsOf(mesh).high, vec3(9, 5.5, 0));
    EXPECT_EQ(frontArea(mesh), 4);
    EXPECT_EQ(mesh.vertices[0].unitNormal(), vec3(0, 0, 1));
}

TEST_F(Gltf, PrimitivesJoinByMaterialAndKeepItsSettings) {
    const Json leaf = textured(
        Picture(1, 1), {{"name", "Leaf.001"}, {"alphaMode", "MASK"}, {"alphaCutoff", 0.25}, {"doubleSided", true}});
    addMesh({leaf, file.square(), leaf});
    const Model model = load();
    ASSERT_EQ(model.parts.size(), 2U);
    const Material& material = model.parts[0].material;
    EXPECT_EQ(model.parts[0].mesh->indices.size(), 12U);
    EXPECT_EQ(material.name, "Leaf_001");
    EXPECT_EQ(material.alpha, AlphaMode::Clip);
    EXPECT_EQ(material.cutoff, 0.25);
    EXPECT_EQ(material.sides, Sides::Both);
    EXPECT_EQ(model.parts[1].material.name, "default");
}

TEST_F(Gltf, TextureTransformVertexColoursAndFactorMultiply) {
    const Picture quarters =
        paint(64, 64, [](int x, int y) { return x >= 32 && y < 32 ? Rgba(255) : Rgba(0, 0, 0, 255); });
    // A quarter turn takes (u, v) to (v, -u), so this maps the whole square into the top right quarter.
    const Json transform{{"rotation", 1.5707963}, {"scale", {0.5, 0.5}}, {"offset", {0.5, 0.5}}};
    Json primitive = textured(quarters, {{"pbrMetallicRoughness", {{"baseColorFactor", {1, 0.5, 1, 1}}}}},
                              {{"extensions", {{"KHR_texture_transform", transform}}}});
    primitive["attributes"]["COLOR_0"] = file.floats({1, 1, 0, 1, 1, 0, 1, 1, 0, 1, 1, 0}, 3);
    addMesh({primitive});
    save();
    const Inspection drawn = inspectOne(kWall, {kUseModel});
    for (const int place : {8, 56}) EXPECT_TRUE(isNear(colorAt(drawn, place, 64 - place), {255, 188, 0}));
}

TEST_F(Gltf, InterleavedQuantisedAndSparseAccessors) {
    const int view = file.view<std::int16_t>({0, 0, 0, 99, 32767, 0, 0, 99, 0, 0, 0, 99});
    file.document["bufferViews"][view]["byteStride"] = 8;
    const Json sparse{{"count", 1},
                      {"indices", {{"bufferView", file.view<std::uint8_t>({2})}, {"componentType", 5121}}},
                      {"values", {{"bufferView", file.view<std::int16_t>({0, 32767, 0})}}}};
    const int positions = file.add("accessors", {{"bufferView", view},
                                                 {"componentType", 5122},
                                                 {"normalized", true},
                                                 {"count", 3},
                                                 {"type", "VEC3"},
                                                 {"sparse", sparse}});
    addMesh({{{"attributes", {{"POSITION", positions}}}}});
    EXPECT_EQ(frontArea(*load().parts.at(0).mesh), 1);
}

TEST_F(Gltf, ALevelsRepeatedMeshesBecomeInstancesWithTheSamePicture) {
    addMesh({file.square()});
    file.add("nodes", {{"children", {1, 2, 3, 4, 6}}});
    file.add("nodes", {{"mesh", 0}, {"translation", {2, 0, 0}}});
    file.add("nodes", {{"mesh", 0}, {"translation", {4, 0, 0}}, {"scale", {1, 3, 1}}});
    file.add("nodes", {{"mesh", 0}, {"translation", {6, 0, 0}}, {"scale", {-1, 1, 1}}});
    // Stretching a turned child shears it.
    file.add("nodes", {{"children", {5}}, {"scale", {2, 1, 1}}});
    file.add("nodes", {{"mesh", 0}, {"rotation", {0, 0, 0.3826834, 0.9238795}}});
    file.add(
        "nodes",
        {{"mesh", 0},
         {"extensions",
          {{"EXT_mesh_gpu_instancing", {{"attributes", {{"TRANSLATION", file.floats({0, 3, 0, 2, 3, 0}, 3)}}}}}}}});
    save();
    const auto variants =
        inspectAll(R"({"target": {"width": 200, "height": 120}, "layers": {"town": {"mesh": "model.glb"}}})",
                   {"sweep.layers.town.level=[false, true]", R"(sweep.path=["indirect", "merged"])",
                    "measure.quality=false", "indirect.multi_draw=false"});
    expectSamePictures(variants);
    EXPECT_EQ(variants[0].visibleInstances.mean(), 1);
    EXPECT_EQ(variants[2].visibleInstances.mean(), 6);
    EXPECT_EQ(variants[2].drawCalls.mean(), 3);
}

TEST_F(Gltf, ATableNamesAModelForEachRow) {
    addMesh({file.square()});
    save();
    write("rows.csv", "x,y,z,model\n0,0,0,model.glb\n2,0,0,box\n4,0,0,box\n6,0,0,\n");
    const Inspection drawn = inspectOne(
        R"({"layers": {"all": {"mesh": "quad", "models": {"box": "cube"}, "placement": {"file": "rows.csv"}}}})",
        {"measure.quality=false", "indirect.multi_draw=false"});
    EXPECT_EQ(drawn.triangles.mean(), 2 + 12 + 12 + 2);
    EXPECT_EQ(drawn.drawCalls.mean(), 3);
}

TEST_F(Gltf, AnAtlasTurnsADrawForEachLookIntoOne) {
    addMesh({textured(Picture(16, 16, {255, 0, 0, 255}))});
    addMesh({textured(Picture(32, 8, {0, 0, 255, 255}))});
    file.add("nodes", {{"mesh", 0}, {"translation", {-0.5, 0, 0}}, {"children", {1}}});
    file.add("nodes", {{"mesh", 1}, {"translation", {1, 0, 0}}});
    save();
    const auto variants = inspectAll(kWall, {kUseModel, "sweep.layers.wall.atlas=[false, true]"});
    expectSamePictures(variants);
    EXPECT_EQ(variants[0].drawCalls.mean(), 2);
    EXPECT_EQ(variants[1].drawCalls.mean(), 1);
}

TEST_F(Gltf, BrokenFilesAreRefusedWithTheCause) {
    addMesh({file.square()});
    const Json good = file.document;
    const auto errorWith = [&](const char* place, const Json& value) {
        file.document = good;
        file.document[Json::json_pointer(place)] = value;
        return error();
    };
    EXPECT_THAT(errorWith("/meshes/0/primitives/0/mode", 1),
                HasSubstr("layers.wall.mesh: model.glb: its scene holds no triangles"));
    EXPECT_THAT(errorWith("/accessors/0/count", 400), HasSubstr("reads past the end"));
    EXPECT_THAT(errorWith("/accessors/2/bufferView", 0), HasSubstr("an index is beyond"));
    EXPECT_THAT(errorWith("/nodes", {{{"mesh", 0}, {"children", {0}}}}), HasSubstr("its own ancestor"));
    EXPECT_THAT(errorWith("/extensionsRequired", {"KHR_draco_mesh_compression"}),
                HasSubstr("needs KHR_draco_mesh_compression"));
    write("model.glb", file.glb().substr(0, 100));
    EXPECT_THAT(errorOf(kWall, {kUseModel}), HasSubstr("not a complete glTF"));
}

}  // namespace
}  // namespace drawbench
