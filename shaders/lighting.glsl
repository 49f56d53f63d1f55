// The lighting of back faces, and the simple shader's light model. The vertex and fragment stages both use it.

// `facing` is 1 on front faces and -1 on back faces.
mediump vec3 litNormal(mediump vec3 normal, mediump float facing, vec3 toEye) {
#if defined(DB_BACK_FLIP)
    return normal * facing;
#elif defined(DB_BACK_VIEW)
    return dot(normal, toEye) < 0.0 ? -normal : normal;
#else
    return normal;
#endif
}

mediump float sunCosine(mediump vec3 normal) {
#if defined(DB_BACK_ABS)
    return abs(dot(normal, dbSunDirection()));
#elif defined(DB_BACK_HEMISPHERE)
    return 0.5 * normal.y + 0.5;
#else
    return dot(normal, dbSunDirection());
#endif
}

// Half-Lambert plus ambient.
mediump vec3 simpleLight(mediump vec3 normal) {
    return dbSunColor() * (0.5 * sunCosine(normal) + 0.5) + dbAmbient();
}
