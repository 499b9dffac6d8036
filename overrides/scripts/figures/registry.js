/** The figure groups of one page. */
export class FigureRegistry {
  /** @type {import("./group.js").FigureGroup[]} */
  groups = [];

  get views() {
    return this.groups.flatMap((group) => group.views);
  }

  /** @param {string | undefined} figureId */
  findFigure(figureId) {
    const figures = this.groups.flatMap((group) => group.views.map((view) => ({ group, view })));
    return figures.find(({ view }) => view.element.id === figureId);
  }

  /** @param {string} groupId */
  findGroup(groupId) {
    return this.groups.find((group) => group.id === groupId);
  }

  /** Return the state of each group that differs from its initial state, by group id. */
  getChangedStates() {
    const changedGroups = this.groups.filter((group) => Object.keys(group.history.state).length);
    return Object.fromEntries(changedGroups.map((group) => [group.id, group.history.state]));
  }
}
