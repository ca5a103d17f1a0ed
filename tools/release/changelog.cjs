// How Changesets writes the changelog: what each changeset says, without commit hashes or lists of updated packages.
/* global module */

module.exports = {
  getReleaseLine: async ({ summary }) => `- ${summary.replace(/\n(?=.)/g, '\n  ')}`,
  getDependencyReleaseLine: async () => '',
};
