// Follows a recipe in one module, and reports what its `game` and its `map` or `world` hold.
if (!(game.graphicsContext instanceof ex.ExcaliburGraphicsContextWebGL))
  throw new Error("Excalibur does not draw with WebGL");
const scene = game.currentScene;
scene.backgroundColor = game.backgroundColor = ex.Color.Black;
game.screen.viewport = game.screen.resolution = room;
game.screen.applyResolutionAndViewport();
scene.camera.pos = ex.vec(room.width / 2, room.height / 2);
// Our picture shows the first frame.
for (const graphic of scene.tileMaps.flatMap(map => map.tiles).flatMap(tile => tile.getGraphics())) {
  graphic.pause?.();
  graphic.goToFrame?.(0);
}
await game.screenshot();
const picture = (await game.screenshot()).src;

const shapes = collider => collider.getColliders?.() ?? [collider];
const bodies = scene.actors.filter(actor => actor.body.collisionType === ex.CollisionType.Fixed).map(actor => [
  [...actor.tags].find(tag => !tag.startsWith("ex.")),
  shapes(actor.collider.get()).map(shape => shape.getTransformedPoints().map(({x, y}) => [x, y])),
]);

function tiledObjects() {
  const objects = name => map.getObjectLayers(name).flatMap(layer => layer.objects).map(object => object.tiledObject);
  return {entities: objects("entities"), paths: objects("paths"), tile_size: [map.map.tilewidth, map.map.tileheight]};
}

function ldtkObjects() {
  const layers = world.getEntityLayers(name).filter(layer => layer.ldtkLayer.__identifier === "Entities");
  return {entities: layers.flatMap(layer => [...layer.entityToLdtk]).map(([actor, {__identifier, __pivot}]) =>
    [__identifier, actor.pos.x + (0.5 - __pivot[0]) * actor.width, actor.pos.y + (0.5 - __pivot[1]) * actor.height])};
}

report({picture, colliders: bodies, ...(typeof world === "undefined" ? tiledObjects() : ldtkObjects())});
