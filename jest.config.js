export default { projects: ['<rootDir>/*/jest.config.js'], workerIdleMemoryLimit: '1500MB' };
