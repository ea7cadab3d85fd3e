import { aProject, mockApi, renderArea } from '@halyard/shared-ui/testing';
import { screen } from '@testing-library/react';
import { area } from './area';

test("the page counts the user's projects", async () => {
  mockApi('GET /projects/all', [aProject(), aProject()]);
  await renderArea(area, '/example');
  expect(await screen.findByRole('heading', { name: 'Example' })).toBeVisible();
  expect(screen.getByText('2')).toBeVisible();
});
