// Follows the recipe in one module, and reports what its `game` holds.
const happens = name => new Promise(resolve => game.events.once(name, resolve));
while (!game.scene.scenes[0]?.map) await happens("postrender");
if (game.renderer.type !== Phaser.WEBGL) throw new Error("Phaser does not draw with WebGL");
const scene = game.scene.scenes[0];
game.scale.resize(room.width, room.height);
await happens("postrender");
await happens("postrender");
const shapes = body => (body.parts.length > 1 ? body.parts.slice(1) : body.parts);
report({
  picture: game.canvas.toDataURL(),
  colliders: scene.matter.world.getAllBodies().map(body =>
    [body.label, shapes(body).map(part => part.vertices.map(({x, y}) => [x, y]))]),
  entities: scene.map.getObjectLayer("entities").objects,
  paths: scene.map.getObjectLayer("paths")?.objects ?? [],
  tile_size: [scene.map.tileWidth, scene.map.tileHeight],
});
