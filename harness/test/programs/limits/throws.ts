// @expect RE
interface Tree { left: Tree }

const tree = {} as Tree;
console.log(tree.left.left);
